import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useEditor } from '../model/store.ts';
import { discardSetAside, listSetAside, type SetAside } from '../storage/set-aside.ts';

/** What gave way to another change in this project. */
export function SetAsideList(): ReactNode {
  const [owner, count] = [useEditor(({ keeper }) => keeper?.key), useEditor((state) => state.setAside)];
  const [entries, setEntries] = useState<SetAside[]>([]);
  const dialog = useRef<HTMLDialogElement>(null);
  const refresh = (): void => setEntries(owner ? listSetAside(owner) : []);
  useEffect(refresh, [owner, count]);
  if (!entries.length) return null;
  return (
    <>
      <button onClick={() => dialog.current!.showModal()}>Set aside</button>
      <dialog ref={dialog} aria-label="Set aside">
        {entries.map((entry) => (
          <div key={entry.key}>
            <div className="bar">
              <h2 className="grow">{`${entry.title} (${new Date(entry.time).toLocaleString()})`}</h2>
              <button onClick={() => confirm(`Discard "${entry.title}"?`) && (discardSetAside(entry), refresh())}>
                Discard
              </button>
            </div>
            <textarea readOnly aria-label={entry.title} value={entry.text} />
          </div>
        ))}
        <form method="dialog" className="bar">
          <button autoFocus>Close</button>
        </form>
      </dialog>
    </>
  );
}
