import type { ReactNode } from 'react';
import type { Declaration } from '../../document/project.ts';
import { knownPaths } from '../../model/file-actions.ts';
import { Entry, Field, NumberEntry } from './fields.tsx';
import { ActorPicker } from './pickers.tsx';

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
  /** With `isGradual`, it is one of many changes that a drag makes. */
  onChange: (value: unknown, isGradual?: boolean) => void;
}): ReactNode {
  const { name, label = name, value: model, options, range, type, filecategory } = property;
  const control = (): ReactNode => {
    if (model === null) return <ActorPicker value={value} onChange={onChange} />;
    if (typeof model === 'boolean')
      return <input type="checkbox" checked={!!value} onChange={({ target }) => onChange(target.checked)} />;
    if (typeof model === 'string')
      return <Entry value={value as string} options={filecategory ? knownPaths() : undefined} onCommit={onChange} />;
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
          <NumberEntry
            value={value as number}
            rule={{ minimum: range?.[0], maximum: range?.[1] }}
            onChange={onChange}
          />
          {slides && (
            <input
              type="range"
              aria-label={`${label} slider`}
              min={range[0]}
              max={range[1]}
              step={(range[1] - range[0]) / 100 || 1}
              value={value as number}
              onChange={({ target }) => onChange(target.valueAsNumber, true)}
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
          onChange={({ target }) => onChange([...fromHex(target.value), ...parts.slice(3)], true)}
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
  return (
    <Field label={label} wide>
      {control()}
    </Field>
  );
}
