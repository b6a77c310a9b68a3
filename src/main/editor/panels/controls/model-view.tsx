import { type ReactNode, useEffect, useRef } from 'react';
import { ModelPanel } from '../../../model-panel/index.ts';
import { slideParameter } from '../../model/scene-settings.ts';
import { get } from '../../model/store.ts';

/** The sliders of the scene's parameters, or the charts of what its scripts plot. */
export function ModelView({ only }: { only: 'sliders' | 'charts' }): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const panel = new ModelPanel(slideParameter, undefined, only);
    holder.current!.append(panel.element);
    let frame = 0;
    (function draw() {
      frame = requestAnimationFrame(draw);
      // A still that is behind the document would pull a slider back.
      if (!get().refreshing) panel.show(get().stage);
    })();
    return () => (cancelAnimationFrame(frame), panel.element.remove());
  }, [only]);
  return <div ref={holder} className="model" />;
}
