// The debugger's frames. An async function's callers are gone from the real stack once it has waited.
export default function debugging(cue) {
  let stopped;

  cue.frame = (name) => (cue.current = { name, caller: name ? cue.current : undefined, place: 0, locals: () => [] });

  cue.line = (frame, place, locals) => {
    Object.assign((cue.current = frame), { place, locals });
    return cue.mayPause() && cue.ask(cue.Op.line, undefined, place);
  };

  /** A variable that is declared further down is left out. */
  const read = (frame) =>
    frame.locals().flatMap(([name, get]) => {
      try {
        return [[name, get()]];
      } catch {
        return [];
      }
    });
  const show = (value) => (typeof value === 'string' ? JSON.stringify(value) : cue.show(value)).slice(0, 200);

  cue.describeStack = () => {
    const stack = [];
    stopped = [cue.realm(), cue.current];
    for (let frame = cue.current; frame && stack.length < 32; frame = frame.caller) {
      stack.push([frame.name, frame.place, read(frame).map(([name, value]) => [name, show(value)])]);
    }
    return JSON.stringify(stack);
  };

  /** The variables of the frame that has stopped, if it is in this realm. */
  cue.stoppedLocals = () => new Map(stopped?.[0] === cue.realm() ? read(stopped[1]) : []);
}
