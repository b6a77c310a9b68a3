// The steps from what the stage has been given of the document to the document as it is now.
import { assignableFields, type FieldName, fieldSpec } from '../../../shared/actor-fields.ts';
import { languageOf } from '../../../shared/actor-spec.ts';
import { resolvePath } from '../../../shared/paths.ts';
import { getField, isRecord } from '../../../shared/values/values.ts';
import type { Input } from '../../debug/index.ts';
import type { Actor, ActorSpec, Scene, Stage } from '../../index.ts';
import { codeTexts } from '../document/code-texts.ts';
import { isSame, keysOf } from '../document/equality.ts';
import { exerciseFiles } from '../document/exercise-file.ts';
import { type ActorId, nameOf, type Project, type Spec, type Wire } from '../document/project.ts';
import { directoryOf, mapReferences } from '../document/references.ts';
import { bindActor, boundActor, scriptsToRun } from './live-actors.ts';
import { modulesOn } from './running.ts';

/** A reference to one of the document's actors is this and its id, so that a new name is no change to it. */
const BY_ID = '\u0000';
/** The parts of a scene that have steps of their own, or that play does not use. */
const FOLLOWED = ['actors', 'wires', 'files', 'modules', 'components', 'exercise', '$schema'];

/** What a stage has been given. */
export interface Given {
  readonly stage: Stage;
  readonly scene: Scene;
  readonly actors: Map<ActorId, Spec>;
  readonly wires: Map<string, Wire>;
  readonly declarations: Set<string>;
  /** A scene that was found to need no input, apart from its files, and the steps that only a new start can take. */
  settled?: [Scene, Step[]];
}

export interface Step {
  /** What it changes, such as `the x of door`. */
  readonly what: string;
  readonly actor?: ActorId;
  /** Absent if only a new start can make the change. It gives nothing if the step has lost its actor. */
  readonly input?: () => Input | undefined;
  /** Notes that a stage has had the input. After a rewind that is another stage. */
  readonly done?: (given: Given, result: unknown) => void;
}

function takesActor(stage: Stage): (component: string, property: string) => boolean {
  const { components } = stage;
  return (component, property) =>
    components.find(({ name }) => name === component)?.properties.find(({ name }) => name === property)?.value === null;
}

export function givenOf(stage: Stage, { scene: written, ids }: Project): Given {
  const { find } = directoryOf(written);
  const byId = (reference: string | number): string | number =>
    find(reference) === undefined ? reference : BY_ID + ids[find(reference)!];
  const scene = mapReferences(written, byId, takesActor(stage));
  return {
    stage,
    scene,
    actors: new Map(ids.map((id, index) => [id, scene.actors![index]])),
    wires: new Map(scene.wires?.map((wire) => [JSON.stringify([wire.from, wire.to].map(Object.values)), wire])),
    declarations: new Set(scene.components),
  };
}

function resolve(stage: Stage, reference: string | number): Actor | undefined {
  const name = String(reference);
  return name.startsWith(BY_ID) ? boundActor(stage, name.slice(1)) : stage.find(name);
}

/** A value with its actors in place of the references to them. */
function toLive(stage: Stage, value: unknown): unknown {
  if (typeof value === 'string' && value.startsWith(BY_ID)) return resolve(stage, value);
  if (Array.isArray(value)) return value.map((item) => toLive(stage, item));
  if (!isRecord(value)) return value;
  if ('$actor' in value) return resolve(stage, value.$actor as string);
  return liveValues(stage, isRecord(value.$record) ? value.$record : value);
}

const liveValues = (stage: Stage, values: object = {}): Record<string, unknown> =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, toLive(stage, value)]));

const liveComponents = (stage: Stage, { components = {} }: Spec): NonNullable<ActorSpec['components']> =>
  Object.fromEntries(Object.entries(components).map(([name, values]) => [name, liveValues(stage, values)]));

function dropWires({ wires }: Given, id: ActorId, isKept: (component: string) => boolean): void {
  const isLoose = ({ actor, component }: Wire['from' | 'to']): boolean => actor === BY_ID + id && !isKept(component);
  for (const [key, { from, to }] of wires) if (isLoose(from) || isLoose(to)) wires.delete(key);
}

function* fileSteps({ stage, scene: played, declarations }: Given, project: Project): Generator<Step> {
  const { modules = [], components = [], files } = project.scene;
  const listed = modules.map((path) => resolvePath('', path));
  const { all } = codeTexts(project);
  const isBeside = (file: string, declaration: string): boolean =>
    file.replace(/\w+$/, 'json') === resolvePath('', declaration);
  for (const { key, file, source, owners } of all.values()) {
    if (key !== file || !languageOf(file) || Object.hasOwn(modulesOn(stage), file)) continue;
    const isListed = listed.some((path) => file === path || file.startsWith(`${path.replace(/\/$/, '')}/`));
    if (owners.length || isListed || components.some((path) => isBeside(file, path)))
      yield { what: `the new file ${file}`, input: () => ({ kind: 'module', file, source }) };
  }
  for (const file of components.filter((path) => !declarations.has(path))) {
    const script = [...all.keys()].find((key) => languageOf(key) && isBeside(key, file));
    const source = all.get(file)?.source;
    yield {
      what: `the new component ${file}`,
      input: script && source ? () => ({ kind: 'declare', file, source, script }) : undefined,
      done: (given) => given.declarations.add(file),
    };
  }
  const unplayed = exerciseFiles(project.scene);
  for (const file of keysOf(files).filter((path) => !unplayed.includes(path)))
    if (!all.has(file) && getField(files, file) !== getField(played.files, file)) yield { what: `the file ${file}` };
}

function* actorSteps(stage: Stage, id: ActorId, name: string, old: Spec, spec: Spec): Generator<Step> {
  const step = (what: string, input: object | (() => object), patch: (spec: Spec) => Spec): Step => ({
    what: `the ${what} of ${name}`,
    actor: id,
    input() {
      const actor = stage.actors.indexOf(boundActor(stage, id)!);
      return actor < 0 ? undefined : ({ ...(typeof input === 'function' ? input() : input), actor } as Input);
    },
    done(given) {
      const now = patch(given.actors.get(id)!);
      given.actors.set(id, now);
      dropWires(given, id, (component) => !!now.components?.[component]);
    },
  });
  const changed = (a: object | undefined, b: object | undefined): [string, unknown][] =>
    keysOf(a, b)
      .filter(
        (key) => !isSame(getField(a as Record<string, unknown>, key), getField(b as Record<string, unknown>, key)),
      )
      .map((key) => [key, getField(b as Record<string, unknown>, key)]);

  for (const [key, value] of changed(old, spec)) {
    if (assignableFields.includes(key)) {
      const live = value ?? fieldSpec(key as FieldName).initial;
      yield step(key, { kind: 'set', key, value: live }, (now) => ({ ...now, [key]: value }));
    } else if (!['script', 'props', 'components'].includes(key)) yield { what: `the ${key} of ${name}`, actor: id };
  }
  for (const [key, value] of changed(old.props, spec.props)) {
    const input = (): object => ({ kind: 'set', of: 'props', key, value: toLive(stage, value) });
    yield step(`prop ${key}`, input, (now) => ({ ...now, props: { ...now.props, [key]: value } }) as Spec);
  }
  const { components } = spec;
  if (!isSame(keysOf(old.components), keysOf(components))) {
    const input = (): object => ({ kind: 'equip', components: liveComponents(stage, spec) });
    return yield step('components', input, (now) => ({ ...now, components }));
  }
  for (const of of keysOf(components))
    for (const [key, value] of changed(old.components![of], components![of])) {
      const property = stage.components.find((each) => each.name === of)?.properties.find((each) => each.name === key);
      yield step(
        `${of}.${key}`,
        () => ({ kind: 'set', of, key, value: toLive(stage, value ?? property?.value) }),
        (now) =>
          ({ ...now, components: { ...now.components, [of]: { ...now.components?.[of], [key]: value } } }) as Spec,
      );
    }
}

function* wireSteps(given: Given, wanted: Given): Generator<Step> {
  const { stage } = given;
  for (const [key, wire] of new Map([...given.wires, ...wanted.wires])) {
    const { from, to } = wire;
    if (given.wires.has(key) === wanted.wires.has(key)) continue;
    const isOn = ({ actor }: Wire['from' | 'to']): boolean => !!resolve(stage, actor);
    if (!isOn(from) || !isOn(to)) continue;
    const connects = wanted.wires.has(key);
    const end = (
      { actor, component }: Wire['from' | 'to'],
      port: string,
    ): { actor: number; component: string; port: string } => ({
      actor: stage.actors.indexOf(resolve(stage, actor)!),
      component,
      port,
    });
    yield {
      what: `the wire from ${from.component}.${from.output} to ${to.component}.${to.input}`,
      input: () =>
        isOn(from) && isOn(to)
          ? { kind: connects ? 'connect' : 'disconnect', from: end(from, from.output), to: end(to, to.input) }
          : undefined,
      done: ({ wires }) => (connects ? wires.set(key, wire) : wires.delete(key)),
    };
  }
}

/** Those for an actor that is not on the stage are left out, so a new actor's wires come in a second round. */
function* sceneSteps(given: Given, project: Project): Generator<Step> {
  const { stage } = given;
  const wanted = givenOf(stage, project);
  for (const [index, id] of project.ids.entries()) {
    const [spec, name] = [wanted.actors.get(id)!, nameOf(project.scene, index)];
    if (given.actors.has(id)) continue;
    const live = (): object => ({ props: liveValues(stage, spec.props), components: liveComponents(stage, spec) });
    yield {
      what: `the new actor ${name}`,
      actor: id,
      input: () => ({ kind: 'spawn', spec: { ...spec, ...live(), name, script: scriptsToRun(project.scene, index) } }),
      done(own, actor) {
        own.actors.set(id, spec);
        bindActor(own.stage, id, actor as Actor);
      },
    };
  }
  for (const [index, id] of project.ids.entries()) {
    const [old, spec] = [given.actors.get(id), wanted.actors.get(id)!];
    if (old && old !== spec && boundActor(stage, id))
      yield* actorSteps(stage, id, nameOf(project.scene, index), old, spec);
  }
  for (const id of given.actors.keys()) {
    const actor = wanted.actors.has(id) ? undefined : boundActor(stage, id);
    if (actor)
      yield {
        what: `the deletion of ${actor.name}`,
        input: () => (actor.removed ? undefined : { kind: 'remove', actor: stage.actors.indexOf(actor) }),
        done: (own) => (own.actors.delete(id), dropWires(own, id, () => false)),
      };
  }
  yield* wireSteps(given, wanted);
  for (const key of keysOf(given.scene, wanted.scene) as (keyof Scene)[])
    if (!FOLLOWED.includes(key) && !isSame(given.scene[key], wanted.scene[key]))
      yield { what: key === 'controlled' ? 'who takes the keys' : `the scene's ${key}` };
}

export function stepsTo(given: Given, project: Project): Step[] {
  const { scene } = project;
  const [known, knownSteps] = given.settled ?? [];
  // To compare a crowd is slow, and needless while only a file is being typed in.
  const isKnown = (keysOf(known, scene) as (keyof Scene)[]).every(
    (key) => key === 'files' || known?.[key] === scene[key],
  );
  const steps = isKnown ? knownSteps! : [...sceneSteps(given, project)];
  given.settled = steps.some(({ input }) => input) ? undefined : [scene, steps];
  return [...fileSteps(given, project), ...steps];
}
