import type { CommandOfCapability } from '../../shared/commands.ts';
import { cellAt } from '../../shared/geometry/field.ts';
import { draw, streamKey } from '../../shared/random.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { isRecord, type Value } from '../../shared/values/values.ts';
import type { Action, Verb } from '../actions/action.ts';
import { actorOf } from '../actors/actor.ts';
import type { Events } from '../actors/events.ts';
import type { Capability } from '../capabilities/capability.ts';
import type { Field } from '../world/model.ts';
import type { World } from '../world/world.ts';
import { diffuse } from './diffuse.ts';
import { Plots } from './plots.ts';

/** The commands that change fields, and `plotValue`. */
export class Models implements Capability<'models'> {
  readonly plots = new Plots();
  /** Counts the random fills, so that each has a stream of its own. */
  private fills = 0;

  readonly verbs: Record<CommandOfCapability<'models'>, Verb> = {
    plotValue: { begin: (action) => this.plot(action) },
    setField: { begin: (action) => this.write(action, false) },
    changeField: { begin: (action) => this.write(action, true) },
    takeField: { begin: (action) => this.take(action) },
    fillField: this.whole(({ values }, value) => values.fill(value)),
    randomizeField: this.whole(({ values }, low, high) => {
      if (low > high) throw new Mistake(`randomizeField: low must not be above high, got ${low} and ${high}`);
      const key = streamKey(0, `${this.seed} field ${this.fills++}`);
      for (let cell = 0; cell < values.length; cell++) {
        const share = draw(key, cell);
        values[cell] = Math.max(low, Math.min(high, low * (1 - share) + high * share));
      }
    }),
    growField: this.whole(({ values }, amount, most = Number.MAX_VALUE) => {
      for (let cell = 0; cell < values.length; cell++)
        if (values[cell] < most) values[cell] = Math.min(most, values[cell] + amount);
    }),
    decayField: this.whole(({ values }, share) => {
      for (let cell = 0; cell < values.length; cell++) values[cell] *= 1 - share;
    }),
    diffuseField: this.whole((field, share) =>
      diffuse(field, this.world.tracks.torus, share, field.values.slice(), field.values),
    ),
  };

  constructor(
    private readonly world: World,
    private readonly events: Events,
    private readonly seed: number,
  ) {}

  save(): Value {
    return { fills: this.fills, series: this.plots.save() };
  }

  restore(saved: Value): void {
    if (!isRecord(saved) || !Number.isInteger(saved.fills)) throw new Mistake('fills must be a whole number');
    this.fills = saved.fills as number;
    this.plots.restore((saved.series as Value) ?? []);
  }

  private fieldOf({ command, args }: Action): Field {
    return this.world.model.field(command.name, args[0] as string);
  }

  /** The script waits for such a command, though for no time, so that what it reads next holds the result. */
  private whole(change: (field: Field, ...numbers: number[]) => unknown): Verb {
    return {
      begin: (action) => {
        const field = this.fieldOf(action);
        change(field, ...(action.args.slice(1) as number[]));
        field.changed();
      },
    };
  }

  /** The worker has filled in the point, and found it to be in the field. */
  private write(action: Action, adds: boolean): void {
    const [, number, x, y] = action.args as number[];
    const field = this.fieldOf(action);
    const cell = cellAt(field, this.world.tracks.torus, x, y);
    const value = adds ? field.values[cell] + number : number;
    if (!Number.isFinite(value)) throw new Mistake('changeField: the sum is too large for a number');
    field.set(cell, value);
  }

  private take(action: Action): void {
    const { tracks } = this.world;
    const { target, time, args } = action;
    const field = this.fieldOf(action);
    const cell = cellAt(
      field,
      tracks.torus,
      tracks.position(target.slot, 0, time),
      tracks.position(target.slot, 1, time),
    );
    const taken = cell < 0 ? 0 : Math.max(0, Math.min(args[1] as number, field.values[cell]));
    if (taken) field.set(cell, field.values[cell] - taken);
    action.result = taken;
  }

  private plot({ target, args, time: exact }: Action): void {
    // Spaces round a name would not survive in a column's heading.
    const [name, value] = [(args[0] as string).trim(), args[1] as number];
    // Rounding hides the crumbs that a long sum of durations leaves.
    const time = Math.round(exact * 1e9) / 1e9;
    this.plots.add(name, time, value);
    this.events.emit('plot', { actor: actorOf(target), time, name, value });
  }
}
