import { builtInCommands, type CapabilityName } from '../../shared/commands.ts';
import type { Stage } from '../index.ts';
import { preloadRenderer } from '../render/preload.ts';
import { partsOf } from '../stage/stage.ts';

/**
 * Downloads now what a run would download when it first needs it, so that a page that has loaded
 * works offline. A script that can be edited may come to use anything.
 */
export async function preload(stage: Stage, isEditable: boolean): Promise<void> {
  const texts = isEditable ? undefined : stage.scriptTexts;
  const words = new Set(texts?.flatMap((text) => text.match(/\w+/g) ?? []));
  const used = builtInCommands.flatMap(({ name, capability }) =>
    capability && (!texts || words.has(name)) ? [capability] : [],
  );
  await Promise.all([
    partsOf(stage).capabilities.provide([...new Set(used)] as CapabilityName[]),
    preloadRenderer(texts),
  ]);
}
