import type { ReactNode } from 'react';
import { finishTyping } from '../../model/store.ts';

export function Tabs<Name extends string>({
  names,
  chosen,
  onChoose,
}: {
  names: readonly Name[];
  chosen: Name;
  onChoose: (name: Name) => void;
}): ReactNode {
  return (
    <div className="bar tabs">
      {names.map((name) => (
        <button key={name} aria-pressed={name === chosen} onClick={() => (finishTyping(), onChoose(name))}>
          {name}
        </button>
      ))}
    </div>
  );
}
