// What compiled scripts call in order to wait and to be pre-empted, and the worker's ways in.
//
// An async function is a plain call until its first `await`. To pre-empt it there would let its
// caller run on early, so a caller gives a permit when it can be held back too. While a script is
// pre-empted, whatever else of it would have run is queued in `frozen`, and let go in order later.
export default function tasks(cue) {
  const { io, Op, Kind, Slot, NativePromise } = cue;
  const REJOINS = 2;
  const AWAITS = 3;

  /** The open waits of every realm, by the worker's number for them: resolve, reject, promise, place, held. */
  const parked = [];
  const realms = new Map();
  let permit = 0;
  /** How many calls on the stack cannot be held back. */
  let pinned = 0;
  /** The promise of the latest command, or of the latest function that was made to wait. */
  let lastWait;
  let frozen;
  let thawing;
  let lastCallback = 0;
  let preludes;

  let resolve, reject;
  const capture = (onValue, onError) => {
    resolve = onValue;
    reject = onError;
  };

  cue.park = (id) => {
    const promise = new NativePromise(capture);
    parked[id] = [resolve, reject, promise, cue.place];
    return (lastWait = promise);
  };
  cue.markWait = (promise) => (lastWait = promise);

  cue.pass = (value, given) => {
    permit = given;
    return value;
  };

  const run = (cue.run = (body, ...args) => {
    const given = permit;
    permit = 0;
    if (given === AWAITS) return body(...args);
    if (given === REJOINS) return cue.watch(body(...args));
    pinned++;
    try {
      return cue.watch(body(...args));
    } finally {
      pinned--;
    }
  });

  function cannotWait(skipCallee) {
    const error = new Error(
      'this call waits, but is made from a callback or method that cannot. Use a for...of loop, or make that function async and await it.',
    );
    // The first frames are this function's, `imply`'s and the callee's, and the fault is the caller's.
    if (skipCallee) error.stack = error.stack.split('\n').slice(3).join('\n');
    return error;
  }

  cue.imply = (body, ...args) => {
    if (!permit) throw cannotWait(true);
    return (lastWait = run(body, ...args));
  };

  cue.plain = (value) => {
    if (value !== lastWait || value === undefined) return value;
    // The command is already on its way, so a `catch` must not let the script go on.
    const error = cannotWait();
    cue.fail(error);
    throw error;
  };

  cue.held = (value) => {
    cue.value = value;
    return frozen !== undefined;
  };

  const rejoin = (cue.rejoin = () => {
    const box = [cue.value];
    return new NativePromise((release) => frozen.push(() => release(box)));
  });

  cue.waits = (value) => {
    permit = 0;
    cue.value = value;
    return (value === lastWait && value !== undefined) || frozen !== undefined;
  };
  const box = (value) => [value];
  cue.boxed = () => (cue.value === lastWait && lastWait !== undefined ? cue.then(lastWait, box) : rejoin());

  cue.count = () => cue.ask(Op.spend);
  cue.mayPause = () => pinned === 0 && frozen === undefined;
  cue.due = () => cue.ask(Op.spend) && cue.mayPause();
  cue.pause = (forDebugger) => {
    const promise = forDebugger ? cue.ask(Op.halt, cue.describeStack()) : cue.ask(Op.suspend);
    parked[io[Slot.value]].push((frozen = []));
    lastWait = undefined;
    return promise;
  };

  /** Calls a script's function from an empty stack, where it may wait and be pre-empted. */
  const invoke = (cue.invoke = (fn, args) => {
    permit = REJOINS;
    cue.current = undefined;
    try {
      return fn(...args);
    } finally {
      permit = 0;
    }
  });

  /** Wraps a callback of `then`. */
  cue.step = (fn) => {
    if (typeof fn !== 'function') return fn;
    return (value) => (frozen ? cue.then(rejoin(), () => invoke(fn, [value])) : invoke(fn, [value]));
  };

  cue.keep = (fn) => {
    (cue.realm().callbacks ??= new Map()).set(++lastCallback, fn);
    return lastCallback;
  };

  /** Most scripts never need a record of their realm, so it is made on first use. */
  cue.realm = () => {
    const id = io[Slot.realm];
    let realm = realms.get(id);
    if (!realm) realms.set(id, (realm = {}));
    return realm;
  };

  cue.escaped = (error, module) => {
    if (module) throw error;
    cue.fail(error);
  };

  cue.entries = {
    resume(text) {
      frozen = undefined;
      const id = io[Slot.target];
      const wait = parked[id];
      const kind = io[Slot.kind];
      parked[id] = undefined;
      if (wait.length > 4 && wait[4].length) {
        thawing = wait[4];
        io[Slot.unsettled] = 1;
      }
      if (kind !== Kind.mistake) return wait[0](kind === Kind.undefined ? undefined : cue.received(text));
      const error = cue.errorAt(JSON.parse(text), wait[3]);
      wait[1](error);
      cue.rejected(wait[2], error);
    },
    thaw: () => void (frozen = undefined),
    /** Returns the script's generator, unstarted, if the worker is to drive it. */
    start(program) {
      frozen = undefined;
      cue.forgetThrown();
      if (!preludes) return program.body ? (0, program.body)() : void program();
      const names = preludes;
      preludes = undefined;
      const begin = async () => {
        for (const name of names) await cue.load(name, 0, undefined, []);
        program();
      };
      cue.then(begin(), undefined, cue.fail);
    },
    attach(text) {
      frozen = undefined;
      cue.attach(cue.received(text));
    },
    query(text) {
      frozen = undefined;
      cue.query(cue.received(text));
    },
    /** Names the modules that the next `start` loads first. */
    preload: (text) => void (preludes = cue.received(text)),
    call(text) {
      frozen = undefined;
      const fn = cue.realm().callbacks.get(io[Slot.target]);
      try {
        invoke(fn, cue.received(text));
      } catch (error) {
        cue.fail(error);
      }
    },
    /** Called when the job queue is empty, for as long as `unsettled` is set. */
    settle() {
      io[Slot.unsettled] = 0;
      if (thawing?.length && !frozen) {
        io[Slot.unsettled] = 1;
        return thawing.shift()();
      }
      if (thawing && frozen) frozen.push(...thawing);
      thawing = undefined;
      cue.checkRejections();
    },
    bind(text) {
      const [name, value] = cue.received(text);
      cue.globals()[name] = value;
    },
    abandon: () => void (parked[io[Slot.target]] = undefined),
    release: () => void realms.get(io[Slot.realm])?.callbacks?.delete(io[Slot.target]),
    close: () => void realms.delete(io[Slot.realm]),
    /** Forgets a script that was ended by force, and whatever still points into it. */
    reset() {
      permit = pinned = io[Slot.unsettled] = 0;
      lastWait = frozen = thawing = resolve = reject = cue.value = undefined;
      cue.forgetRejections();
      cue.forgetThrown();
    },
    locate: () => JSON.stringify([new Error().stack, cue.place]),
  };
}
