// Drives a top level that was compiled to a generator. What it yields is awaited, except after
// `order`, which only leaves a command in `io`. The worker then keeps a script's generator, and
// resumes it by itself for as long as it goes from one such command to the next.
export default function generators(cue) {
  const { io, host, Op, Kind, Slot, NativePromise, table, builtIns, entries } = cue;
  const { reset } = entries;

  const placeOf = (code) => Math.floor(code / Slot.codes);

  function call(code, args) {
    cue.place = placeOf(code);
    return cue.call(table[builtIns[code % Slot.codes].name], 0, args);
  }

  cue.orderOne = (code, amount) => {
    if (typeof amount !== 'number') return call(code, [amount]);
    io[Slot.arguments] = amount;
    io[Slot.ordered] = code;
  };

  cue.order = (code, ...args) => {
    if (args.length > Slot.mostArguments) return call(code, args);
    for (let i = 0; i < args.length; i++) {
      if (typeof args[i] !== 'number') return call(code, args);
      io[Slot.arguments + i] = args[i];
    }
    io[Slot.value] = args.length;
    io[Slot.ordered] = -code;
  };

  /** A script catches its own errors. A module's generator has the `resolve` and `reject` of its promise. */
  function step(generator, failed, value) {
    for (; ; failed = true) {
      let result;
      try {
        result = failed ? generator.throw(value) : generator.next(value);
      } catch (error) {
        return generator.reject?.(error);
      }
      const code = io[Slot.ordered];
      if (code === 0) return follow(generator, result);
      cue.place = placeOf(Math.abs(code));
      io[Slot.op] = generator.reject ? Op.order : Op.handOver;
      const text = host(generator);
      if (io[Slot.kind] === Kind.wait) return follow(generator, { value: cue.park(io[Slot.value]) });
      if (io[Slot.kind] !== Kind.mistake) return;
      value = cue.errorAt(JSON.parse(text), cue.place);
    }
  }

  function follow(generator, { done, value: awaited }) {
    if (done) return generator.resolve?.();
    cue.then(
      NativePromise.resolve(awaited),
      (value) => step(generator, false, value),
      (error) => step(generator, true, error),
    );
  }

  const load = (generator) =>
    new NativePromise((resolve, reject) => step(Object.assign(generator, { resolve, reject })));
  cue.driven = (body) => Object.assign((module) => (module ? load(body(module)) : step(body())), { body });

  // These three are called on a generator that the worker keeps.
  entries.next = Object.getPrototypeOf(function* () {}).prototype.next;
  entries.follow = function (result) {
    follow(this, result);
  };
  entries.step = function (text) {
    if (io[Slot.kind] === Kind.mistake) step(this, true, cue.errorAt(JSON.parse(text), io[Slot.place]));
    else step(this, false, cue.received(text));
  };
  entries.reset = () => {
    io[Slot.ordered] = 0;
    reset();
  };
}
