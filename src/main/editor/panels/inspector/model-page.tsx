import { type ReactNode, useEffect, useRef } from 'react';
import { ModelPanel } from '../../../model-panel/index.ts';
import { slideParameter } from '../../model/scene-settings.ts';
import { get, useEditor } from '../../model/store.ts';
import { Limits } from './scene-page.tsx';

/** The sliders of the scene's parameters, and the charts of what its scripts plot. */
export function ModelPage(): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  const isEmpty = useEditor(({ scene, stage }) => !scene.parameters && !stage?.series.length);
  useEffect(() => {
    const panel = new ModelPanel(slideParameter);
    holder.current!.append(panel.element);
    let frame = 0;
    (function draw() {
      frame = requestAnimationFrame(draw);
      // A still that is behind the document would pull a slider back.
      if (!get().refreshing) panel.show(get().stage);
    })();
    return () => (cancelAnimationFrame(frame), panel.element.remove());
  }, []);
  return (
    <>
      <div ref={holder} className="model" />
      {isEmpty && (
        <p className="empty">
          Each parameter that you add under Scene gets a slider here, and <code>plotValue("name", value)</code> draws a
          chart.
        </p>
      )}
      <div className="fields">
        <Limits />
      </div>
    </>
  );
}
