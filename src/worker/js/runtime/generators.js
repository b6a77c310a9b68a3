// Drives a top level that was compiled to a generator. What it yields is awaited, except after
// `order`, which gives a command and makes no promise: the result then goes straight to the generator.
export default function generators(cue) {
  const { io, host, Kind, Slot, NativePromise, table, entries } = cue;
  const { resume, abandon, reset } = entries;
  /** By the worker's number for the wait: the generator, and the place of its command. */
  const waiting = [];
  const places = [];
  /** The number of the wait that the generator is about to yield for. */
  let ordered = -1;

  cue.orderOne = (place, name, amount) => {
    io[Slot.place] = cue.place = place;
    if (typeof amount !== 'number') return cue.call(table[name], 0, [amount]);
    io[Slot.arguments] = amount;
    io[Slot.op] = table[name].index;
    io[Slot.value] = 1;
    io[Slot.target] = 0;
    const text = host();
    if (io[Slot.kind] !== Kind.wait) return cue.answer(text);
    places[(ordered = io[Slot.value] | 0)] = place;
  };

  cue.order = (place, name, ...args) => {
    io[Slot.place] = cue.place = place;
    if (args.length > Slot.mostArguments) return cue.call(table[name], 0, args);
    for (let i = 0; i < args.length; i++) {
      if (typeof args[i] !== 'number') return cue.call(table[name], 0, args);
      io[Slot.arguments + i] = args[i];
    }
    io[Slot.op] = table[name].index;
    io[Slot.value] = args.length;
    io[Slot.target] = 0;
    const text = host();
    if (io[Slot.kind] !== Kind.wait) return cue.answer(text);
    places[(ordered = io[Slot.value] | 0)] = place;
  };

  /** A script catches its own errors. A module's generator has the `resolve` and `reject` of its promise. */
  function step(generator, failed, value) {
    let result;
    try {
      result = failed ? generator.throw(value) : generator.next(value);
    } catch (error) {
      return generator.reject?.(error);
    }
    if (ordered < 0) return result.done ? generator.resolve?.() : follow(generator, result.value);
    waiting[ordered] = generator;
    ordered = -1;
  }

  const follow = (generator, awaited) =>
    void cue.then(
      NativePromise.resolve(awaited),
      (value) => step(generator, false, value),
      (error) => step(generator, true, error),
    );

  const load = (generator) =>
    new NativePromise((resolve, reject) => step(Object.assign(generator, { resolve, reject })));
  cue.driven = (body) => (module) => (module ? load(body(module)) : step(body()));

  entries.resume = (text) => {
    const id = io[Slot.target] | 0;
    const generator = waiting[id];
    if (generator === undefined) return resume(text);
    waiting[id] = undefined;
    cue.thaw();
    const kind = io[Slot.kind];
    if (kind === Kind.undefined) step(generator);
    else if (kind === Kind.boolean) step(generator, false, io[Slot.value] === 1);
    else if (kind !== Kind.mistake) step(generator, false, cue.received(text));
    else step(generator, true, cue.errorAt(JSON.parse(text), places[id]));
  };
  entries.abandon = () => {
    waiting[io[Slot.target]] = undefined;
    abandon();
  };
  entries.reset = () => {
    ordered = -1;
    reset();
  };
}
