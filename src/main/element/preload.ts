import { builtInCommands, type CapabilityName } from '../../shared/commands.ts';
import type { Stage } from '../index.ts';
import { partsOf } from '../stage/stage.ts';

/**
 * Downloads now what a run would download when it first needs it, so that a page that has loaded
 * works offline. A script that can be edited may come to use anything.
 */
export async function preload(stage: Stage, isEditable: boolean): Promise<void> {
  const { capabilities, lifecycle } = partsOf(stage);
  const words = new Set(isEditable ? [] : lifecycle.sources.texts.flatMap((text) => text.match(/\w+/g) ?? []));
  const used = builtInCommands.filter(({ name, capability }) => capability && (isEditable || words.has(name)));
  await capabilities.provide([...new Set(used.map(({ capability }) => capability as CapabilityName))]);
}
