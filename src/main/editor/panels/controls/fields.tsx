import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { get, set } from '../../model/store.ts';

/** More actors than this are picked by typing, and not from a list. */
export const MOST_OPTIONS = 500;

/** `turnSpeed` becomes "Turn speed". */
export const labelOf = (key: string): string =>
  key
    .replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace('color', 'colour')
    .replace(/^./, (letter) => letter.toUpperCase());

/** A `wide` one has a row to itself. */
export function Field({ label, wide, children }: { label: string; wide?: boolean; children: ReactNode }): ReactNode {
  return (
    <label className={wide ? 'field wide' : 'field'}>
      <span title={label}>{label}</span>
      {children}
    </label>
  );
}

export function Tick({ value, onChange }: { value: boolean; onChange: (value: boolean) => void }): ReactNode {
  return <input type="checkbox" checked={value} onChange={({ target }) => onChange(target.checked)} />;
}

export function Remove({ what, onClick }: { what: string; onClick: () => void }): ReactNode {
  return (
    <button className="remove" aria-label={`Remove ${what}`} title={`Remove ${what}`} onClick={onClick}>
      ✕
    </button>
  );
}

/** Fields under a heading. */
export function FieldGroup({
  title,
  onRemove,
  children,
}: {
  title: string;
  onRemove?: () => void;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="fields group wide" role="group" aria-label={title}>
      <div className="heading wide">
        <h2 title={title}>{title}</h2>
        {onRemove && <Remove what={title} onClick={onRemove} />}
      </div>
      {children}
    </div>
  );
}

interface EntryProps {
  readonly value: string | number;
  /** Returns why the text cannot be taken, if it cannot. */
  readonly onCommit: (text: string) => string | void;
  readonly label?: string;
  readonly options?: readonly string[];
  readonly placeholder?: string;
  /** Enter then starts a new line, and only leaving commits. */
  readonly isLong?: boolean;
}

/**
 * A field that commits on Enter or on leaving, so that half a value never reaches the document. Until
 * then it is the store's `typing`, so that whatever takes the field away commits it first.
 */
export function Entry({ value, onCommit, label, options, placeholder, isLong }: EntryProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const id = useId();
  const input = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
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
  const onKey = (key: string): void => {
    if (key === 'Escape' && typing.text !== undefined) typing.text = String(value);
    if (key === 'Escape' || (key === 'Enter' && !isLong)) typing.commit();
  };
  const Box = isLong ? 'textarea' : 'input';
  return (
    <>
      <Box
        data-edits-document
        placeholder={placeholder}
        spellCheck={!!isLong}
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
        onKeyDown={({ key }) => onKey(key)}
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

/** What a number must be, as a JSON schema says it. */
export interface NumberRule {
  readonly type?: string;
  readonly minimum?: number;
  readonly exclusiveMinimum?: number;
  readonly maximum?: number;
}

/** The number that a text spells, or why it will not do. A decimal comma counts as a point. */
export function readNumber(text: string, { type, minimum, exclusiveMinimum, maximum }: NumberRule): number | string {
  const value = Number(text.replace(/^(\s*-?\d+),(\d{1,2}\s*)$/, '$1.$2'));
  if (!text.trim() || !Number.isFinite(value)) return `"${text}" is not a number.`;
  if (type === 'integer' && !Number.isInteger(value)) return 'It must be a whole number.';
  if (value < (minimum ?? -Infinity)) return `It must be at least ${minimum}.`;
  if (value <= (exclusiveMinimum ?? -Infinity)) return `It must be above ${exclusiveMinimum}.`;
  return value > (maximum ?? Infinity) ? `It must be at most ${maximum}.` : value;
}

export function NumberEntry({
  value,
  onChange,
  onClear,
  rule = {},
  ...rest
}: {
  value: number | undefined;
  onChange: (value: number) => void;
  /** With it, the field may be left empty. */
  onClear?: () => void;
  rule?: NumberRule;
  label?: string;
  placeholder?: string;
}): ReactNode {
  const onCommit = (text: string): string | void => {
    if (onClear && !text.trim()) return onClear();
    const read = readNumber(text, rule);
    return typeof read === 'string' ? read : onChange(read);
  };
  return <Entry {...rest} value={value ?? ''} onCommit={onCommit} />;
}
