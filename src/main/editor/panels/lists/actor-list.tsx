import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { nameOf } from '../../document/project.ts';
import { presets } from '../../document/scene-edits.ts';
import { add, deleteSelected, duplicateSelected, freeSpot } from '../../model/actor-edits.ts';
import { select, selectedIndex, useEditor } from '../../model/store.ts';
import { ActorStatus } from '../actor-status.tsx';
import { viewCentre } from '../canvas/stage-view.tsx';

const ROW = 28;
/** Only this many rows exist at once, however long the list. */
const WINDOW = 60;

export function ActorList(): ReactNode {
  const [scene, ids] = [useEditor((state) => state.scene), useEditor((state) => state.ids)];
  const selected = useEditor(selectedIndex);
  const [search, setSearch] = useState('');
  const [scroll, setScroll] = useState(0);
  const list = useRef<HTMLDivElement>(null);
  const shown = useMemo(
    () =>
      (scene.actors ?? [])
        .map((_, i) => i)
        .filter((i) => nameOf(scene, i).toLowerCase().includes(search.toLowerCase())),
    [scene, search],
  );
  const place = shown.indexOf(selected);
  const first = Math.max(0, Math.min(Math.floor(scroll / ROW) - 5, shown.length - WINDOW));
  useEffect(() => {
    const element = list.current!;
    if (place >= 0)
      element.scrollTop = Math.max(Math.min(element.scrollTop, place * ROW), (place + 1) * ROW - element.clientHeight);
  }, [place]);
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = { ArrowDown: place + 1, ArrowUp: place - 1, Home: 0, End: shown.length - 1 }[event.key];
    if (event.key === 'Delete') deleteSelected();
    if (next === undefined || shown[next] === undefined) return;
    event.preventDefault();
    select(ids[shown[next]]);
  };
  return (
    <section className="page" aria-label="Actors">
      <div className="bar">
        <input
          className="grow"
          type="search"
          aria-label="Search actors"
          placeholder={ids.length === 1 ? 'Search 1 actor' : `Search ${ids.length} actors`}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <button disabled={place < 0} onClick={duplicateSelected}>
          Duplicate
        </button>
        <button disabled={place < 0} onClick={deleteSelected}>
          Delete
        </button>
      </div>
      <div
        ref={list}
        className="list"
        role="listbox"
        aria-label="Actor list"
        tabIndex={0}
        aria-activedescendant={place >= first && place < first + WINDOW ? `actor-${selected}` : undefined}
        onKeyDown={onKeyDown}
        onScroll={({ currentTarget }) => setScroll(currentTarget.scrollTop)}
      >
        <div style={{ height: shown.length * ROW, paddingTop: first * ROW }}>
          {shown.slice(first, first + WINDOW).map((index, i) => (
            <div
              key={ids[index]}
              id={`actor-${index}`}
              role="option"
              aria-selected={index === selected}
              aria-setsize={shown.length}
              aria-posinset={first + i + 1}
              onClick={() => select(ids[index])}
            >
              <i style={{ backgroundColor: scene.actors![index].color }} />
              {nameOf(scene, index)}
              <ActorStatus id={ids[index]} />
            </div>
          ))}
        </div>
      </div>
      <div className="bar wrap" role="group" aria-label="Add and remove">
        <span className="faint" aria-hidden>
          +
        </span>
        {Object.entries(presets).map(([label, spec]) => (
          <button
            key={label}
            aria-label={`Add ${label.toLowerCase()}`}
            title={`Add ${label.toLowerCase()}`}
            onClick={() => add({ ...spec, ...freeSpot(viewCentre()) })}
          >
            {label}
          </button>
        ))}
      </div>
    </section>
  );
}
