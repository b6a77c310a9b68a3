import type { ReactNode } from 'react';
import { set, useEditor } from '../model/store.ts';
import { ModelView } from './controls/model-view.tsx';

export function Charts(): ReactNode {
  const isEmpty = useEditor(({ stage }) => !stage?.series.length);
  return isEmpty ? (
    <p className="empty">
      During play, <code>plotValue("name", value)</code> draws a chart here.
    </p>
  ) : (
    <div className="scroll" tabIndex={0}>
      <ModelView only="charts" />
    </div>
  );
}

/** A project's first chart takes the place of a console that has nothing to say. */
export function startCharts(): void {
  let shownFor = 0;
  useEditor.subscribe(({ opened, mode, stage, panel, log }) => {
    if (shownFor === opened || mode === 'editing' || !stage?.series.length) return;
    shownFor = opened;
    if (panel === 'Console' && !log.length) set({ panel: 'Charts' });
  });
}
