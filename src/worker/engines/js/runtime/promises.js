// QuickJS does not tell its host of a rejection that nobody handles, so promises are watched here.
// Both `await` and `then` read a promise's `constructor`, which is how one is known to be handled.
// oxlint-disable unicorn/no-thenable, typescript/no-floating-promises
export default function promises(cue) {
  const { io, Slot } = cue;
  const Native = Promise;
  const { then } = Native.prototype;
  const HANDLED = Symbol('handled');
  let quiet = false;
  let rejections = [];

  Object.defineProperty(Native.prototype, 'constructor', {
    get() {
      try {
        if (!quiet) this[HANDLED] = true;
      } catch {
        // It is frozen, as the prototype itself is.
      }

      return Native;
    },
    set(value) {
      Object.defineProperty(this, 'constructor', { value, writable: true, configurable: true });
    },
  });

  cue.NativePromise = Native;
  cue.then = (promise, onValue, onError) => then.call(promise, onValue, onError);

  cue.rejected = (promise, error) => {
    rejections.push([promise, error]);
    io[Slot.unsettled] = 1;
  };

  const watch = (cue.watch = (promise) => {
    quiet = true;
    try {
      then.call(promise, undefined, (error) => cue.rejected(promise, error));
    } finally {
      quiet = false;
    }
    return promise;
  });

  /** Faults the script on the first rejection that is still unhandled. */
  cue.checkRejections = () => {
    const unhandled = rejections.find(([promise]) => !promise[HANDLED]);
    rejections = [];
    if (unhandled) cue.fail(unhandled[1]);
  };
  cue.forgetRejections = () => (rejections = []);

  Native.prototype.then = {
    then(onValue, onError) {
      return watch(then.call(this, cue.step(onValue), cue.step(onError)));
    },
  }.then;

  for (const name of ['all', 'allSettled', 'any', 'race', 'reject', 'try']) {
    const original = Native[name];
    if (!original) continue;
    Native[name] = function (...args) {
      return watch(original.apply(this === Watched ? Native : this, args));
    };
  }
  const { resolve } = Native;
  Native.resolve = function (value) {
    return resolve.call(this === Watched ? Native : this, value);
  };

  const Watched = new Proxy(Native, {
    construct: (_, args, target) =>
      target === Watched ? watch(new Native(...args)) : Reflect.construct(Native, args, target),
  });
  globalThis.Promise = Watched;
}
