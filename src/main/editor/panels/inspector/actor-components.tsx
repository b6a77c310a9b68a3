import { type ReactNode, useState } from 'react';
import { checkProperty } from '../../../../shared/declaration.ts';
import { addComponent } from '../../document/file-edits.ts';
import type { Declaration, Spec } from '../../document/project.ts';
import { removeComponent, setOption, setProperty } from '../../model/actor-edits.ts';
import { edit, editSelected, neighbours, set, useEditor } from '../../model/store.ts';
import { FieldGroup, Remove } from '../controls/fields.tsx';
import { Choice } from '../controls/pickers.tsx';
import { PropertyField } from '../controls/property-field.tsx';

const bringIntoView = (row: HTMLElement | null): void => row?.scrollIntoView({ block: 'nearest' });

/** In every actor that has it, moves a value to another property of its component, or drops it. */
function moveProperty(component: string, from: string, to?: string): void {
  edit(({ scene }) => {
    for (const { components } of scene.actors ?? []) {
      const values = components?.[component];
      if (!values || !Object.hasOwn(values, from)) continue;
      if (to) values[to] = values[from];
      delete values[from];
    }
  });
}

/** Whether a value that the scene gives is still of the kind that its property declares. */
function fits(component: string, property: Declaration['properties'][number], value: unknown): boolean {
  try {
    if (property.value !== null) checkProperty(component, property, value);
    return true;
  } catch {
    return false;
  }
}

function Component({
  name,
  values,
  declaration,
}: {
  name: string;
  values: Record<string, unknown>;
  declaration?: Declaration;
}): ReactNode {
  const properties = declaration?.properties ?? [];
  const strays = declaration ? Object.keys(values).filter((key) => !properties.some((each) => each.name === key)) : [];
  return (
    <FieldGroup title={name} onRemove={() => removeComponent(name)}>
      {!declaration && (
        <p className="fault hint wide">The scene has no such component, or its declaration has a mistake.</p>
      )}
      {strays.map((key) => (
        <div key={key} ref={bringIntoView} className="entry wide">
          <span className="fault grow">{`${key} is no longer declared.`}</span>
          <Choice
            label={`Move ${key} to`}
            value=""
            none="Move to…"
            options={properties.map((each) => each.name)}
            onChange={(to) => moveProperty(name, key, to)}
          />
          <Remove what={key} onClick={() => moveProperty(name, key)} />
        </div>
      ))}
      {properties.map((property) => {
        const value = values[property.name] ?? property.value;
        const change = (next: unknown, isGradual?: boolean): void =>
          setProperty(name, property, next, isGradual ? `${name} ${property.name}` : undefined);
        return fits(name, property, value) ? (
          <PropertyField key={property.name} property={property} value={value} onChange={change} />
        ) : (
          <div key={property.name} className="entry wide">
            <span className="fault grow">{`${property.name} cannot be ${JSON.stringify(value)}.`}</span>
            <button onClick={() => change(property.value)}>Reset</button>
          </div>
        );
      })}
    </FieldGroup>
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
    <>
      <input
        className="wide"
        aria-label="Name of a new component"
        placeholder="Name of a new component"
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      <button onClick={() => create('lua')}>In Lua</button>
      <button onClick={() => create('js')}>In JavaScript</button>
    </>
  );
}

export function ActorComponents({ spec: { components = {} } }: { spec: Spec }): ReactNode {
  // A stage that is being played can gain components.
  const [stage] = [useEditor((state) => state.stage), useEditor((state) => state.stage?.components.length)];
  const declarations = stage?.components ?? [];
  return (
    <>
      {Object.entries(components).map(([name, values]) => (
        <Component
          key={name}
          name={name}
          values={values}
          declaration={declarations.find((each) => each.name === name)}
        />
      ))}
      <FieldGroup title="Components">
        <div className="adding wide">
          <Choice
            label="Add a component"
            value=""
            none="Add a component…"
            options={declarations.map(({ name }) => name).filter((name) => !components[name])}
            onChange={(name) => setOption('components', { ...components, [name!]: {} })}
          />
        </div>
        <NewComponent declarations={declarations} />
      </FieldGroup>
    </>
  );
}
