// Run and Reload: giving the stage being played the texts that have been edited.
import { SourceError } from '../../../shared/values/mistake.ts';
import type { Actor } from '../../index.ts';
import { type CodeText, codeTexts } from '../document/code-texts.ts';
import { differences } from './differences.ts';
import { followDocument } from './follow-document.ts';
import { boundId, scriptsToRun } from './live-actors.ts';
import { session } from './play.ts';
import { sharedVersion } from './running.ts';
import { act, begin, betweenTicks, end, liveActor } from './session.ts';
import { get, set } from './store.ts';
import { checkSyntax } from './syntax-check.ts';

async function reload({ file, source }: CodeText): Promise<void> {
  await session.timeline?.input({ kind: 'reload', file, source });
}

async function runIn(actor: Actor): Promise<void> {
  const { scene, ids } = get();
  await act(actor, { kind: 'run', script: scriptsToRun(scene, ids.indexOf(boundId(actor)!)) });
}

/** Does the work, and plays on. A text that does not compile leaves a stopped script where it is. */
async function apply(texts: readonly CodeText[], work: () => Promise<void>): Promise<void> {
  for (const { file, source } of get().stop ? texts : []) {
    const { error } = await checkSyntax(file, source, get().scene.lua);
    if (error) throw new SourceError({ ...error, file });
  }
  await betweenTicks(async () => {
    await followDocument(true);
    await work();
  });
  if (session.timeline) set({ mode: 'playing' });
}

/** Runs the selected actor's scripts. The modules that were edited come too, unless another actor is running on them. */
async function runSelected(text: CodeText): Promise<void> {
  const actor = liveActor();
  if (!actor) throw new Error('This actor has left the stage. Press Stop, then Play.');
  const others = get().stage!.actors.filter((other) => other !== actor && other.state !== 'failed');
  const inUse = new Set(others.flatMap((other) => session.debug!.modulesOf(other)));
  // One that does not compile stays as it was, and is listed among the problems.
  for (const module of differences().modules)
    if (!inUse.has(module.file) && !module.file.endsWith('.json')) await reload(module).catch(() => {});
  await runIn(actor);
  const isSpawnedByName = [...codeTexts(get()).all.values()].some(({ source }) => source.includes(text.file));
  const isShared = inUse.has(text.file) || differences().runners.has(text.key);
  if (isSpawnedByName && !isShared && text.owners.length === 1 && sharedVersion(text)) await reload(text);
}

/** Starts the selected actor's script again, or else all that use a module or component. */
export function runText(text: CodeText): Promise<void> {
  if (!session.timeline) return begin();
  return apply([text], () => (text.owners.includes(get().selected!) ? runSelected(text) : reload(text)));
}

/** Starts again every actor that runs another version of this text, or with none, of any text. */
export function runEverywhere(only?: CodeText): Promise<void> {
  const { all } = codeTexts(get());
  const { modules, runners } = differences();
  const texts = only ? [only] : [...new Set([...modules, ...[...runners.keys()].map((key) => all.get(key)!)])];
  return apply(texts, async () => {
    for (const text of texts) if (sharedVersion(text)) await reload(text);
    const left = only ? (differences().runners.get(only.key) ?? []) : differences().actors;
    for (const actor of left) if (get().ids.includes(boundId(actor)!)) await runIn(actor);
  });
}

export function restart(): void {
  end();
  void begin();
}
