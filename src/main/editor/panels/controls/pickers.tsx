import { type ReactNode, useState } from 'react';
import { initialTraits, motionOf } from '../../../../shared/actor-fields.ts';
import { getField } from '../../../../shared/values/values.ts';
import type { Actor } from '../../../index.ts';
import { shapes } from '../../../render/canvas/shapes.ts';
import { isPicture } from '../../document/file-kinds.ts';
import { nameOf } from '../../document/project.ts';
import { referent } from '../../document/references.ts';
import { knownPaths } from '../../model/file-actions.ts';
import { useEditor } from '../../model/store.ts';
import { Entry, Field, MOST_OPTIONS } from './fields.tsx';

export function ActorPicker({ value, onChange }: { value: unknown; onChange: (value: unknown) => void }): ReactNode {
  const [scene, stage] = [useEditor((state) => state.scene), useEditor((state) => state.stage)];
  // A Tiled map's objects are actors too.
  const ofMap = typeof scene.level === 'string' || scene.level?.file ? stage?.actors.map(({ name }) => name) : [];
  const names = [...new Set([...(scene.actors ?? []).map((_, i) => nameOf(scene, i)), ...(ofMap ?? [])])];
  const chosen = typeof value === 'string' ? value : value || value === 0 ? nameOf(scene, referent(scene, value)) : '';
  if (names.length > MOST_OPTIONS)
    return (
      <Entry
        value={chosen}
        options={names}
        onCommit={(name) => (!name || names.includes(name) ? onChange(name || null) : `There is no actor "${name}".`)}
      />
    );
  return (
    <select value={chosen} onChange={({ target }) => onChange(target.value || null)}>
      {[...new Set(['', ...names, chosen])].map((name) => (
        <option key={name} value={name}>
          {name || '(none)'}
        </option>
      ))}
    </select>
  );
}

/** A list to choose from. A value that is not on it is shown all the same. */
export function Choice({
  value = '',
  options,
  none,
  label,
  onChange,
}: {
  value: string | undefined;
  options: readonly string[];
  /** What no choice is called. Without it, one must be made. */
  none?: string;
  label?: string;
  onChange: (value: string | undefined) => void;
}): ReactNode {
  return (
    <select aria-label={label} value={value} onChange={({ target }) => onChange(target.value || undefined)}>
      {[...new Set([...(none ? [''] : []), ...options, value])].map((option) => (
        <option key={option} value={option}>
          {option || none}
        </option>
      ))}
    </select>
  );
}

function hexOf(color: string | undefined): string {
  const pen = new OffscreenCanvas(1, 1).getContext('2d')!;
  pen.fillStyle = color ?? '#888888';
  return pen.fillStyle.startsWith('#') ? pen.fillStyle : '#888888';
}

export function ColorPicker({
  value,
  label,
  onChange,
}: {
  value: string | undefined;
  label: string;
  onChange: (value: string | undefined, isGradual?: boolean) => void;
}): ReactNode {
  const take = (text: string): string | void =>
    !text || CSS.supports('color', text)
      ? onChange(text || undefined)
      : `"${text}" is not a colour. Try "orange" or "#ff8800".`;
  return (
    <span className="parts">
      <Entry value={value ?? ''} placeholder="automatic" onCommit={take} />
      <input
        type="color"
        aria-label={`${label} picker`}
        value={hexOf(value)}
        onChange={({ target }) => onChange(target.value, true)}
      />
    </span>
  );
}

function Shape({ name }: { name: string }): ReactNode {
  const draw = (canvas: HTMLCanvasElement | null): void => {
    const pen = canvas?.getContext('2d');
    if (!pen) return;
    const scale = name === 'helicopter' ? 0.7 : 2;
    pen.reset();
    pen.setTransform(scale, 0, 0, scale, 36, 36);
    pen.fillStyle = pen.strokeStyle = '#e2662c';
    shapes[name](pen, { ...initialTraits, ...motionOf({}), props: {} } as unknown as Actor, 0);
  };
  return <canvas ref={draw} width={72} height={72} aria-hidden />;
}

type Sprite = string | readonly string[] | undefined;

/** A sprite is typed, or chosen among the project's pictures and sheets and the built-in shapes. */
export function SpriteField({ value, onChange }: { value: Sprite; onChange: (value: Sprite) => void }): ReactNode {
  const scene = useEditor((state) => state.scene);
  const [isOpen, setOpen] = useState(false);
  const sheets = Object.keys(scene.sprites ?? {});
  const names = [...new Set([...sheets, ...knownPaths(scene).filter(isPicture), ...Object.keys(shapes), 'none'])];
  const pictureOf = (name: string): string | undefined => {
    const sheet = getField(scene.sprites, name);
    return getField(scene.files, typeof sheet === 'object' ? (sheet.image ?? '') : name);
  };
  return (
    <>
      <Field label="Sprite" wide>
        <span className="parts">
          <Entry
            value={[value ?? []].flat().join()}
            placeholder="automatic"
            onCommit={(text) =>
              onChange(text.split(',').length === 4 ? text.split(',').map((part) => part.trim()) : text || undefined)
            }
          />
          <button aria-label="Choose a sprite" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            Choose
          </button>
        </span>
      </Field>
      {isOpen && (
        <div className="sprites wide" role="group" aria-label="Sprites">
          {names.map((name) => (
            <button
              key={name}
              title={name}
              aria-pressed={name === value}
              onClick={() => (onChange(name), setOpen(false))}
            >
              {pictureOf(name) && <img src={pictureOf(name)} alt="" />}
              {Object.hasOwn(shapes, name) && !sheets.includes(name) && <Shape name={name} />}
              <span>{name}</span>
            </button>
          ))}
        </div>
      )}
    </>
  );
}
