import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { type Declaration, nameOf } from '../document/project.ts';
import { referent } from '../document/references.ts';
import { get, set, useEditor } from '../model/store.ts';

/** More actors than this are picked by typing, and not from a list. */
const MOST_OPTIONS = 500;

export function Field({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <label className="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

interface EntryProps {
  readonly value: string | number;
  /** Returns why the text cannot be taken, if it cannot. */
  readonly onCommit: (text: string) => string | void;
  readonly label?: string;
  readonly options?: readonly string[];
}

/**
 * A field that commits on Enter or on leaving, so that half a value never reaches the document. Until
 * then it is the store's `typing`, so that whatever takes the field away commits it first.
 */
export function Entry({ value, onCommit, label, options }: EntryProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const latest = useRef({ value, onCommit });
  latest.current = { value, onCommit };
  const [typing] = useState(() => ({
    text: undefined as string | undefined,
    isRefused: false,
    commit(): void {
      const { text } = typing;
      if (text === undefined) return;
      typing.text = undefined;
      const refusal = text === String(latest.current.value) ? undefined : latest.current.onCommit(text);
      input.current?.setCustomValidity(refusal ?? '');
      typing.isRefused = !!refusal;
      if (refusal) {
        typing.text = text;
        return set({ notice: refusal });
      }
      setDraft(undefined);
      if (get().typing === typing) set({ typing: undefined });
    },
  }));
  useEffect(
    () => () => {
      if (get().typing !== typing) return;
      const notice = `"${typing.text}" was not taken, because its field was removed elsewhere.`;
      set(typing.isRefused ? { typing: undefined } : { typing: undefined, notice });
    },
    [],
  );
  return (
    <>
      <input
        ref={input}
        aria-label={label}
        list={options && id}
        inputMode={typeof value === 'number' ? 'decimal' : undefined}
        value={draft ?? value}
        onChange={({ target }) => {
          setDraft(target.value);
          Object.assign(typing, { text: target.value, isRefused: false });
          set({ typing });
        }}
        onBlur={typing.commit}
        onKeyDown={({ key }) => key === 'Enter' && typing.commit()}
      />
      {options && (
        <datalist id={id}>
          {options.slice(0, MOST_OPTIONS).map((option) => (
            <option key={option} value={option} />
          ))}
        </datalist>
      )}
    </>
  );
}

export function NumberEntry({
  value,
  onChange,
  range = [-Infinity, Infinity],
  label,
}: {
  value: number;
  onChange: (value: number) => void;
  range?: readonly number[];
  label?: string;
}): ReactNode {
  const onCommit = (text: string): string | void => {
    if (!text.trim() || !Number.isFinite(Number(text))) return `"${text}" is not a number.`;
    return Number(text) < range[0]
      ? `It must be at least ${range[0]}.`
      : Number(text) > range[1]
        ? `It must be at most ${range[1]}.`
        : onChange(Number(text));
  };
  return <Entry label={label} value={value} onCommit={onCommit} />;
}

function ActorPicker({ value, onChange }: { value: unknown; onChange: (value: unknown) => void }): ReactNode {
  const scene = useEditor((state) => state.scene);
  const names = [...new Set(scene.actors?.map((_, i) => nameOf(scene, i)))];
  const chosen = typeof value === 'string' ? value : value ? nameOf(scene, referent(scene, value)) : '';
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

const toHex = (shares: number[]): string =>
  `#${shares
    .slice(0, 3)
    .map((share) =>
      Math.round(Math.min(1, Math.max(0, share)) * 255)
        .toString(16)
        .padStart(2, '0'),
    )
    .join('')}`;
const fromHex = (hex: string): number[] =>
  [1, 3, 5].map((at) => Math.round((parseInt(hex.slice(at, at + 2), 16) / 255) * 1000) / 1000);

/** The control that fits a declared property. */
export function PropertyField({
  property,
  value,
  onChange,
}: {
  property: Declaration['properties'][number];
  value: unknown;
  onChange: (value: unknown) => void;
}): ReactNode {
  const { name, label = name, value: model, options, range, type, filecategory } = property;
  const files = useEditor((state) => state.scene.files);
  const control = (): ReactNode => {
    if (model === null) return <ActorPicker value={value} onChange={onChange} />;
    if (typeof model === 'boolean')
      return <input type="checkbox" checked={!!value} onChange={({ target }) => onChange(target.checked)} />;
    if (typeof model === 'string')
      return (
        <Entry
          value={value as string}
          options={filecategory ? Object.keys(files ?? {}) : undefined}
          onCommit={onChange}
        />
      );
    if (options) {
      return (
        <select value={value as number} onChange={({ target }) => onChange(Number(target.value))}>
          {options.map((option, index) => (
            <option key={index} value={index}>
              {option}
            </option>
          ))}
        </select>
      );
    }
    if (typeof model === 'number') {
      const slides = range && range[1] - range[0] <= 10_000;
      return (
        <span className="parts">
          <NumberEntry value={value as number} range={range} onChange={onChange} />
          {slides && (
            <input
              type="range"
              aria-label={`${label} slider`}
              min={range[0]}
              max={range[1]}
              step={(range[1] - range[0]) / 100 || 1}
              value={value as number}
              onChange={({ target }) => onChange(target.valueAsNumber)}
            />
          )}
        </span>
      );
    }
    const parts = Array.isArray(value) ? (value as number[]) : [...model];
    if (type?.toUpperCase() === 'COLOR')
      return (
        <input
          type="color"
          value={toHex(parts)}
          onChange={({ target }) => onChange([...fromHex(target.value), ...parts.slice(3)])}
        />
      );
    return (
      <span className="parts">
        {parts.map((part, i) => (
          <NumberEntry
            key={i}
            label={`${label} ${'xyzw'[i] ?? i}`}
            value={part}
            onChange={(next) => onChange(parts.with(i, next))}
          />
        ))}
      </span>
    );
  };
  return <Field label={label}>{control()}</Field>;
}
