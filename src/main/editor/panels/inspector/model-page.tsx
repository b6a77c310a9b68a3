import type { ReactNode } from 'react';
import { useEditor } from '../../model/store.ts';
import { ModelView } from '../controls/model-view.tsx';
import { Limits } from './scene-page.tsx';

export function ModelPage(): ReactNode {
  const hasSliders = useEditor(({ scene }) => !!scene.parameters);
  return (
    <>
      <ModelView only="sliders" />
      {!hasSliders && <p className="empty">Each parameter that you add under Scene gets a slider here.</p>}
      <div className="fields">
        <Limits />
      </div>
    </>
  );
}
