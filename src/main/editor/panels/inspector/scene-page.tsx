import type { ReactNode } from 'react';
import { defaultLimits } from '../../../../shared/values/limits.ts';
import { isRecord } from '../../../../shared/values/values.ts';
import type { Scene } from '../../../index.ts';
import { setDescendants, setSetting } from '../../model/scene-settings.ts';
import { useEditor } from '../../model/store.ts';
import { useWorkspace } from '../../model/workspace.ts';
import { Field, FieldGroup, NumberEntry } from '../controls/fields.tsx';
import { hide, sceneHints, sceneSchema } from '../controls/scene-hints.ts';
import { type Hints, SchemaForm } from '../controls/schema-form.tsx';

const DRAWN = ['map', 'tiles', 'tileSize', 'tileHeight', 'left', 'top', 'scenery', 'painted'];
const TILED = ['solid', 'solidShapes', 'actorLayer', 'project'];

/** A level is painted here or comes from Tiled, and each kind has settings that the other refuses. */
function misfitsOf(level: unknown): string[] {
  const { file, scenery } = isRecord(level) ? level : { file: level, scenery: undefined };
  return file ? DRAWN : scenery ? [] : TILED;
}

function change(key: string, value: unknown, isGradual?: boolean): void {
  const fitting =
    key === 'level' && isRecord(value)
      ? Object.fromEntries(Object.entries(value).filter(([each]) => !misfitsOf(value).includes(each)))
      : value;
  setSetting(key as keyof Scene, fitting, isGradual ? key : undefined);
}

export function Limits(): ReactNode {
  const descendants = useWorkspace((state) => state.descendants);
  return (
    <FieldGroup title="Limits">
      <Field label="Descendants" wide>
        <NumberEntry
          value={descendants}
          rule={{ type: 'integer', minimum: 0 }}
          placeholder={String(defaultLimits.descendants)}
          onChange={setDescendants}
          onClear={() => setDescendants(undefined)}
        />
      </Field>
      <p className="hint wide">
        The most living actors that one spawned family may have. It is kept in this browser, and in pages that you
        export.
      </p>
    </FieldGroup>
  );
}

export function ScenePage(): ReactNode {
  const scene = useEditor((state) => state.scene);
  const hints: Hints = { ...sceneHints, ...hide(...misfitsOf(scene.level).map((key) => `level.${key}`)) };
  return (
    <div className="fields">
      <SchemaForm schema={sceneSchema} hints={hints} value={scene} onKey={change} />
      <Limits />
    </div>
  );
}
