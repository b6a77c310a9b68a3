import { type ReactNode, useMemo, useState } from 'react';
import { addComponent } from '../document/file-edits.ts';
import { type Declaration, nameOf, type Spec } from '../document/project.ts';
import { referent } from '../document/references.ts';
import { detachComponent, renameActor } from '../document/scene-edits.ts';
import { setOption } from '../model/actor-edits.ts';
import { act, liveActor, session } from '../model/session.ts';
import { edit, editSelected, get, neighbours, notify, selectedIndex, set, useEditor } from '../model/store.ts';
import { Entry, Field, NumberEntry, PropertyField } from './fields.tsx';

const SHAPES = ['arrow', 'box', 'circle', 'flag', 'person', 'robot', 'slime', 'helicopter', 'zone', 'none'];
/** Label, default, least value and, if there is one, greatest. */
const NUMBERS = {
  x: ['X', 0, -Infinity],
  y: ['Y', 0, -Infinity],
  heading: ['Heading', 0, -Infinity],
  speed: ['Speed', 100, 0.001],
  turnSpeed: ['Turn speed', 90, 0.001],
  width: ['Width', 0, 0],
  height: ['Height', 0, 0],
  scale: ['Scale', 1, 0],
  opacity: ['Opacity', 1, 0, 1],
  layer: ['Layer', 0, -Infinity],
} as const;

function setProperty(
  component: string,
  { name, value: model }: Declaration['properties'][number],
  value: unknown,
): void {
  editSelected(({ actors }, index) => (actors![index].components![component][name] = value), `${component} ${name}`);
  const live = model === null && value ? session.timeline?.stage.find(value as string) : value;
  act(liveActor(), { kind: 'set', of: component, key: name, value: live }).catch(notify);
}

/** Text that reads as JSON is that value, and any other is text. */
function setProp(key: string, text: string | undefined): void {
  let value: unknown = text;
  try {
    value = text && JSON.parse(text);
  } catch {
    // It stays text.
  }
  editSelected(({ actors }, index) => {
    const props = (actors![index].props ??= {});
    if (value === undefined) delete props[key];
    else props[key] = value;
  });
  act(liveActor(), { kind: 'set', of: 'props', key, value }).catch(notify);
}

function setKind(spec: Spec, kind: string): void {
  const gesture = `kind ${performance.now()}`;
  if (kind) for (const side of ['width', 'height'] as const) setOption(side, spec[side] || 32, gesture);
  for (const key of ['solid', 'trigger'] as const) setOption(key, kind === key || undefined, gesture);
}

function Options({ spec, index, declarations }: { spec: Spec; index: number; declarations: Declaration[] }): ReactNode {
  const { scene } = get();
  const rename = (name: string): string | void =>
    !name || referent(scene, name) >= 0
      ? 'An actor needs a name that no other has.'
      : edit((draft) => renameActor(draft, declarations, index, name));
  const isPlayer = scene.controlled !== undefined && referent(scene, scene.controlled) === index;
  return (
    <div className="fields">
      <Field label="Name">
        <Entry value={nameOf(scene, index)} onCommit={rename} />
      </Field>
      {Object.entries(NUMBERS).map(([key, [label, fallback, least, most = Infinity]]) => (
        <Field key={key} label={label}>
          <NumberEntry
            value={spec[key as 'x'] ?? fallback}
            range={[least, most]}
            onChange={(value) => setOption(key as 'x', value)}
          />
        </Field>
      ))}
      <Field label="Box">
        <select
          value={spec.solid ? 'solid' : spec.trigger ? 'trigger' : ''}
          onChange={({ target }) => setKind(spec, target.value)}
        >
          <option value="">Open</option>
          <option value="solid">Solid</option>
          <option value="trigger">Trigger</option>
        </select>
      </Field>
      <Field label="Sprite">
        <Entry
          value={[spec.sprite ?? []].flat().join()}
          options={SHAPES}
          onCommit={(text) => setOption('sprite', text.split(',').length === 4 ? text.split(',') : text || undefined)}
        />
      </Field>
      <Field label="Label">
        <Entry value={spec.label ?? ''} onCommit={(text) => setOption('label', text || undefined)} />
      </Field>
      <Field label="Colour">
        <input
          type="color"
          value={/^#\w{6}$/.test(spec.color ?? '') ? spec.color : '#888888'}
          onChange={({ target }) => setOption('color', target.value, 'colour')}
        />
      </Field>
      <Field label="Tags">
        <Entry
          value={spec.tags?.join(' ') ?? ''}
          onCommit={(text) => setOption('tags', text.match(/[^\s,]+/g) ?? undefined)}
        />
      </Field>
      <Field label="Visible">
        <input
          type="checkbox"
          checked={spec.visible ?? true}
          onChange={({ target }) => setOption('visible', target.checked)}
        />
      </Field>
      <Field label="Trail">
        <input
          type="checkbox"
          checked={!!spec.trail}
          onChange={({ target }) => setOption('trail', target.checked || undefined)}
        />
      </Field>
      <Field label="Takes keys">
        <input
          type="checkbox"
          checked={isPlayer}
          onChange={({ target }) =>
            edit((draft) => (draft.scene.controlled = target.checked ? nameOf(scene, index) : undefined))
          }
        />
      </Field>
    </div>
  );
}

function NewComponent({ declarations }: { declarations: Declaration[] }): ReactNode {
  const [name, setName] = useState('');
  const create = (language: 'lua' | 'js'): void => {
    if (!/^[A-Za-z_]\w*$/.test(name) || declarations.some((each) => each.name === name))
      return set({ notice: 'A component needs a new name, of letters and digits.' });
    let tab = '';
    editSelected((scene, index) => (tab = addComponent(scene, neighbours(), index, name, language)));
    set({ tab });
    setName('');
  };
  return (
    <div className="bar">
      <input
        className="grow"
        aria-label="Name of a new component"
        placeholder="New component's name"
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      <button onClick={() => create('lua')}>In Lua</button>
      <button onClick={() => create('js')}>In JavaScript</button>
    </div>
  );
}

export function Inspector(): ReactNode {
  const [scene, selected, stage] = [
    useEditor((state) => state.scene),
    useEditor(selectedIndex),
    useEditor((state) => state.stage),
  ];
  const id = useEditor((state) => state.selected);
  const declarations = useMemo(() => stage?.components ?? [], [stage]);
  const spec = scene.actors?.[selected];
  if (!spec)
    return (
      <section className="card inspector" aria-label="Inspector">
        <p className="empty">Nothing is selected.</p>
      </section>
    );
  const attached = Object.entries(spec.components ?? {});
  return (
    <section key={id} className="card inspector" aria-label="Inspector">
      <Options spec={spec} index={selected} declarations={declarations} />
      {attached.map(([name, values]) => (
        <fieldset key={name} className="fields wide">
          <legend>{name}</legend>
          {declarations
            .find((each) => each.name === name)
            ?.properties.map((property) => (
              <PropertyField
                key={property.name}
                property={property}
                value={values[property.name] ?? property.value}
                onChange={(value) => setProperty(name, property, value)}
              />
            ))}
          <button
            aria-label={`Remove ${name}`}
            onClick={() => editSelected((draft, index) => detachComponent(draft, index, name))}
          >
            Remove
          </button>
        </fieldset>
      ))}
      <div className="bar">
        <select
          className="grow"
          aria-label="Add a component"
          value=""
          onChange={({ target }) => setOption('components', { ...spec.components, [target.value]: {} })}
        >
          <option value="">Add a component…</option>
          {declarations
            .filter(({ name }) => !spec.components?.[name])
            .map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
        </select>
      </div>
      <NewComponent declarations={declarations} />
      <fieldset className="fields wide">
        <legend>Props</legend>
        {Object.entries(spec.props ?? {}).map(([key, value]) => (
          <Field key={key} label={key}>
            <Entry value={JSON.stringify(value)} onCommit={(text) => setProp(key, text || undefined)} />
          </Field>
        ))}
        <Field label="New prop">
          <Entry
            value=""
            onCommit={(key) =>
              Object.hasOwn(spec.props ?? {}, key) ? `There is already a prop "${key}".` : setProp(key, '0')
            }
          />
        </Field>
      </fieldset>
    </section>
  );
}
