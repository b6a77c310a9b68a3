// The VM's end of the line to the worker. `io` is a Float64Array that both sides can read, and
// `host(text)` acts on what it holds. js-protocol.ts gives the layout; `Op` and `Kind` come from it.
export default function bridge(cue) {
  const { io, host, Op, Kind, Tag, Slot, limits } = cue;
  const { stringify, parse } = JSON;
  const { isArray } = Array;

  /** An error that stands at a place in the script, where it has no stack of its own to show that. */
  const places = new WeakMap();
  cue.errorAt = (message, place) => {
    const error = new Error(message);
    places.set(error, place);
    return error;
  };
  cue.placeOf = (error) => places.get(error);

  let room = 0;
  function encode(value, depth) {
    if (depth > limits.valueDepth) return [Tag.tooDeep];
    if ((room -= typeof value === 'string' ? value.length : 1) < 0) return [Tag.tooLarge];
    switch (typeof value) {
      case 'number':
        return Number.isFinite(value) ? value : [Tag.number, String(value)];
      case 'string':
      case 'boolean':
        return value;
      case 'undefined':
        return [Tag.undefined];
      case 'object':
        return value === null ? null : encodeObject(value, depth);
      default:
        return [Tag.foreign, `a ${typeof value}`];
    }
  }

  function encodeObject(value, depth) {
    const handle = cue.handleOf(value);
    if (handle) return [Tag.actor, handle];
    const list = isArray(value);
    const prototype = Object.getPrototypeOf(value);
    const kind = Object.prototype.toString.call(value).slice(8, -1);
    if (!list && prototype !== null && kind !== 'Object') return [Tag.foreign, `a ${kind}`];
    const parts = [list ? Tag.list : Tag.record];
    for (const key of list ? value.keys() : Object.keys(value)) {
      if (!list) parts.push(key);
      const part = encode(value[key], depth + 1);
      if (room < 0 || part?.[0] === Tag.tooDeep) return room < 0 ? [Tag.tooLarge] : part;
      parts.push(part);
    }
    return parts;
  }

  function decode(part) {
    if (!isArray(part)) return part;
    const [tag] = part;
    if (tag === Tag.actor) return cue.actorWith(part[1]);
    if (tag === Tag.list) return part.slice(1).map(decode);
    if (tag === Tag.undefined) return undefined;
    const entries = [];
    for (let i = 1; i < part.length; i += 2) entries.push([part[i], decode(part[i + 1])]);
    return Object.fromEntries(entries);
  }

  /** The value that the worker has left in `io`, and in `text` if it needed that. */
  cue.received = (text) => {
    const kind = io[Slot.kind];
    if (kind === Kind.number) return io[Slot.value];
    if (kind === Kind.boolean) return io[Slot.value] === 1;
    return kind === Kind.undefined ? undefined : decode(parse(text));
  };

  cue.ask = (op, text, number = 0) => {
    io[Slot.op] = op;
    io[Slot.value] = number;
    return answer(host(text));
  };

  function answer(text) {
    const kind = io[Slot.kind];
    if (kind === Kind.wait) return cue.park(io[Slot.value]);
    if (kind === Kind.mistake) throw new Error(parse(text));
    return kind === Kind.native ? text : cue.received(text);
  }

  /** Runs a command. `target` is a handle, or 0 for `self`. */
  cue.call = (command, target, args) => {
    const count = args.length;
    if (count > Slot.mostArguments || command.shows) return callWithText(command, target, args);
    for (let i = 0; i < count; i++) {
      if (typeof args[i] !== 'number') return callWithText(command, target, args);
      io[Slot.arguments + i] = args[i];
    }
    io[Slot.op] = command.index;
    io[Slot.value] = count;
    io[Slot.target] = target;
    io[Slot.place] = cue.place;
    const text = host();
    return io[Slot.kind] === Kind.wait ? cue.park(io[Slot.value]) : answer(text);
  };

  function callWithText(command, target, args) {
    // Showing or reading an argument can run the script's own code, and with it other commands.
    const { place } = cue;
    const text = stringify(args.map((arg) => encodeArgument(command, arg)));
    io[Slot.target] = target;
    io[Slot.place] = cue.place = place;
    return cue.ask(command.index, text, -1);
  }

  function encodeArgument(command, arg) {
    if (typeof arg === 'function' && command.kind === 'task') return [Tag.callback, cue.keep(arg)];
    const value = command.shows ? cue.show(arg) : arg;
    room = limits.valueSize;
    return encode(value, 0);
  }

  let lastThrown;
  let lastThrownAt = 0;
  cue.thrown = (value, place) => {
    // A value that is caught and thrown again keeps its first place.
    if (value !== lastThrown || !lastThrownAt) lastThrownAt = place;
    return (lastThrown = value);
  };
  cue.forgetThrown = () => {
    lastThrown = undefined;
    lastThrownAt = 0;
  };

  /** Ends the script with an error that nothing caught. */
  cue.fail = (error) => {
    const isError = error instanceof Error;
    const text = !isError
      ? cue.show(error)
      : error.name === 'Error'
        ? error.message
        : `${error.name}: ${error.message}`;
    const place = (isError && places.get(error)) || (error === lastThrown && lastThrownAt) || 0;
    const stack = isError && !places.has(error) ? String(error.stack) : '';
    cue.ask(Op.fail, stringify([String(text).slice(0, 4000), stack.slice(0, 20000), place || cue.place]));
  };
}
