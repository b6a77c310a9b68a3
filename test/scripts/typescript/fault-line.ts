// A fault is at its own line, below types that take several.
interface Door {
  open(): void;
}
enum State {
  Shut,
  Open,
}
function enter(
  door: Door | undefined,
  state: State,
): void {
  throw new Error(`the door is ${State[state]}`); // fault: the door is Shut
}
enter(undefined, State.Shut);
