// Changes to the components and wires of a stage that is playing.
import type { ActorSpec } from '../../shared/actor-spec.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import type { Fields } from '../../shared/values/values.ts';
import { type Actor, recordOf } from '../actors/actor.ts';
import type { Port } from '../components/components.ts';
import { partsOf, type Stage } from '../stage/stage.ts';

/** An output or an input. `actor` is an index into `stage.actors`. */
export interface End {
  actor: number;
  component: string;
  port: string;
}

export async function declare(stage: Stage, file: string, source: string, script: string): Promise<void> {
  const { parseDeclaration } = await import('../scene/declarations.ts');
  const { components, provenance } = partsOf(stage);
  components.redeclare(parseDeclaration(file, source, script));
  provenance!.texts.set(file, source);
  if (!provenance!.components.includes(file)) provenance!.components.push(file);
}

export function equip(stage: Stage, actor: Actor, given: NonNullable<ActorSpec['components']>): void {
  const [parts, record] = [partsOf(stage), recordOf(actor)!];
  const { components, lifecycle, actions, crossing } = parts;
  const values = parts.spawner.checkComponents(crossing.fromHost('equip', given) as Record<string, Fields>);
  lifecycle.halt(record, ({ isComponents }) => isComponents);
  // What is left without a process was begun by a built-in component.
  actions.cancelAll(record.own.filter(({ caller }) => !record.processes.some((process) => process === caller)));
  components.hosts.forget(record);
  record.uses = record.uses.filter(({ byComponents }) => !byComponents);
  parts.world.setComponents(record, []);
  if (!record.halted && record.processes.every(({ done }) => done))
    record.change(record.sources.length ? 'finish' : 'clear');
  parts.spawner.equip(record, values, actions.now);
  const has = (port: Port): boolean => port.record !== record || values.has(port.component);
  for (const [from, wires] of components.wires)
    components.wires.set(
      from,
      wires.filter((ends) => ends.every(has)),
    );
}

export function wire(stage: Stage, output: End, input: End, connects: boolean): void {
  const { components } = partsOf(stage);
  const [from, to] = [output, input].map(({ actor, component, port }): Port => {
    const record = recordOf(stage.actors[actor]);
    if (!record) throw new Mistake(`there is no actor ${actor}`);
    return { record, component, port };
  });
  if (connects) {
    components.checkPort(from, 'output');
    components.checkPort(to, 'input');
    return components.connect(from, to);
  }
  const isSame = (a: Port, b: Port): boolean =>
    a.record === b.record && a.component === b.component && a.port === b.port;
  const others = components.wires.get(from.record)?.filter(([a, b]) => !isSame(a, from) || !isSame(b, to));
  if (others) components.wires.set(from.record, others);
}
