/** A state does its work, which may take time, and returns the name of the next one. */
export abstract class State<Name> {
  enter(): void {}
  abstract run(): Name;
}

export class Machine<Name> {
  private readonly states = new Map<Name, State<Name>>();

  add(name: Name, state: State<Name>): this {
    this.states.set(name, state);
    return this;
  }

  start(name: Name): never {
    for (;;) {
      const state = this.states.get(name);
      if (!state) throw new Error(`there is no state called ${name}`);
      state.enter();
      name = state.run();
    }
  }
}
