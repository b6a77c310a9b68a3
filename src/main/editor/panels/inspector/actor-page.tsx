import type { ReactNode } from 'react';
import { type FieldName, fieldNames, fieldSpec } from '../../../../shared/actor-fields.ts';
import { nameOf, scriptsOf, type Spec } from '../../document/project.ts';
import { referent } from '../../document/references.ts';
import { renameSelected, setOption, setOptions, setProp, setSprite } from '../../model/actor-edits.ts';
import { setSetting } from '../../model/scene-settings.ts';
import { attach } from '../../model/script-edits.ts';
import { get, selectedIndex, useEditor } from '../../model/store.ts';
import { routeOf } from '../canvas/handles.ts';
import { Entry, Field, FieldGroup, labelOf, NumberEntry, type NumberRule, Remove, Tick } from '../controls/fields.tsx';
import { Choice, ColorPicker, SpriteField } from '../controls/pickers.tsx';
import { sceneSchema, scripts } from '../controls/scene-hints.ts';
import { ActorComponents } from './actor-components.tsx';

const actorSchema = sceneSchema.properties!.actors.items!.properties!;
const LEADING: FieldName[] = ['sprite', 'color'];
/** Looks come first, then the numbers and the ticks, which go two to a row, and then the texts. */
const rank = (name: FieldName): number =>
  LEADING.includes(name) ? 0 : ({ number: 1, boolean: 2 }[typeof fieldSpec(name).initial as string] ?? 3);
/** These go last among the numbers, and so share a row. */
const isSide = (name: FieldName): number => Number(name === 'width' || name === 'height');
const FIELDS = fieldNames.toSorted((a, b) => rank(a) - rank(b) || isSide(a) - isSide(b));

/** A solid or a trigger needs a box, and is not the other as well. */
function setTick(spec: Spec, name: FieldName, on: boolean): void {
  const value = on === fieldSpec(name).initial ? undefined : on;
  if (!on || (name !== 'solid' && name !== 'trigger')) return setOption(name, value);
  setOptions({
    width: spec.width || 32,
    height: spec.height || 32,
    [name === 'solid' ? 'trigger' : 'solid']: undefined,
    [name]: true,
  });
}

/** The control for one row of the table of actors' fields. */
function ActorField({ spec, name }: { spec: Spec; name: FieldName }): ReactNode {
  const { type, initial } = fieldSpec(name);
  const [label, value] = [labelOf(name), spec[name] ?? initial];
  const change = (next: unknown, isGradual?: boolean): void => setOption(name, next, isGradual ? name : undefined);
  if (type === 'sprite') return <SpriteField value={spec.sprite} onChange={(sprite) => void setSprite(sprite)} />;
  const control = (): ReactNode => {
    if (name === 'color') return <ColorPicker label={label} value={spec.color} onChange={change} />;
    if (type === 'boolean') return <Tick value={!!value} onChange={(on) => setTick(spec, name, on)} />;
    if (typeof initial === 'number')
      return <NumberEntry value={value as number} rule={actorSchema[name] as NumberRule} onChange={change} />;
    if (type === 'strings')
      return (
        <Entry value={(value as string[]).join(' ')} onCommit={(text) => change(text.match(/[^\s,]+/g) ?? undefined)} />
      );
    return <Entry value={(value ?? '') as string} onCommit={(text) => change(text || undefined)} />;
  };
  return (
    <Field label={label} wide={rank(name) % 3 === 0}>
      {control()}
    </Field>
  );
}

/** Text that reads as JSON is that value, and any other is text. */
function valueOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text || undefined;
  }
}

function Route({ spec: { x = 0, y = 0, props } }: { spec: Spec }): ReactNode {
  const route = routeOf(props);
  if (!route)
    return (
      props?.route === undefined && (
        <button
          className="wide"
          onClick={() =>
            setProp('route', [
              { x: x + 64, y },
              { x: x + 64, y: y + 64 },
            ])
          }
        >
          Add a route
        </button>
      )
    );
  return (
    <FieldGroup title="Route" onRemove={() => setProp('route', undefined)}>
      <p className="hint wide">
        {`Drag its ${route.length} points on the stage. Drag a small dot to add one, and double-click one to remove it.`}
      </p>
      <Field label="Closed">
        <Tick value={!!props!.closed} onChange={(on) => setProp('closed', on || undefined)} />
      </Field>
    </FieldGroup>
  );
}

function Props({ spec: { props = {} } }: { spec: Spec }): ReactNode {
  const add = (key: string): string | void =>
    Object.hasOwn(props, key) ? `There is already a prop "${key}".` : setProp(key, 0);
  const shown = Object.entries(props).filter(([key]) => !routeOf(props) || (key !== 'route' && key !== 'closed'));
  return (
    <FieldGroup title="Props">
      {shown.map(([key, value]) => (
        <div key={key} className="entry wide">
          <Field label={key} wide>
            <Entry value={JSON.stringify(value)} onCommit={(text) => setProp(key, valueOf(text))} />
          </Field>
          <Remove what={`the prop ${key}`} onClick={() => setProp(key, undefined)} />
        </div>
      ))}
      <Field label="New prop" wide>
        <Entry value="" placeholder="its name" onCommit={add} />
      </Field>
    </FieldGroup>
  );
}

export function ActorPage(): ReactNode {
  const [scene, index] = [useEditor((state) => state.scene), useEditor(selectedIndex)];
  const spec = scene.actors?.[index];
  if (!spec) return <p className="empty">Click an actor, or add one.</p>;
  const [name, own] = [nameOf(scene, index), scriptsOf(scene, index).map((script) => script.name)];
  const strays = Object.keys(spec).filter((key) => !Object.hasOwn(actorSchema, key));
  const others = scripts().filter((path) => !own.includes(path));
  return (
    <div key={get().selected} className="fields">
      {strays.map((key) => (
        <div key={key} className="entry wide fault">
          <span className="grow">{`"${key}" is no field of an actor.`}</span>
          <Remove what={key} onClick={() => setOption(key as keyof Spec, undefined)} />
        </div>
      ))}
      <Field label="Name" wide>
        <Entry value={name} onCommit={renameSelected} />
      </Field>
      {FIELDS.map((field) => (
        <ActorField key={field} spec={spec} name={field} />
      ))}
      <Field label="Takes keys" wide>
        <Tick
          value={scene.controlled !== undefined && referent(scene, scene.controlled) === index}
          onChange={(on) => setSetting('controlled', on ? name : undefined)}
        />
      </Field>
      {others.length > 0 && (
        <div className="adding wide">
          <Choice
            label="Attach a script"
            value=""
            none="Attach a script…"
            options={others}
            onChange={(path) => attach(path!)}
          />
        </div>
      )}
      <Route spec={spec} />
      <ActorComponents spec={spec} />
      <Props spec={spec} />
    </div>
  );
}
