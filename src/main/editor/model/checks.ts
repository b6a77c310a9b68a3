// Checks every text of the project, whenever typing pauses.
import { create } from 'zustand';
import { type Language, scriptLanguageOf } from '../../../shared/actor-spec.ts';
import type { Finding, ScriptSetting } from '../../../shared/script-setting.ts';
import type { Checker } from '../../analysis/checker.ts';
import { loadChecker } from '../../analysis/load-checker.ts';
import { type CodeText, codeTexts, type TextKey } from '../document/code-texts.ts';
import { get, type State, useEditor } from './store.ts';
import { checkSyntax, type Syntax } from './syntax-check.ts';

const PAUSE_MS = 350;
/** The selected actor's scripts come first, and then the files. */
export const MOST_CHECKED = 200;

export interface Checked extends Syntax {
  /** The text that was checked, which may be out of date, and the version of Lua. */
  readonly source: string;
  readonly lua: string | undefined;
  readonly warnings: readonly Finding[];
}

export const useChecks = create<{ readonly checked: ReadonlyMap<TextKey, Checked> }>(() => ({ checked: new Map() }));

/** Those that have been downloaded. */
export const checkers = new Map<Language, Checker>();
let lastRound = 0;

/** What surrounds a text as the document has it. */
export function settingOf({ key, file, owners }: CodeText): ScriptSetting {
  const state = get();
  const { all, ofActor } = codeTexts(state);
  const spec = state.scene.actors?.[state.ids.indexOf(owners[0])];
  const alike = ofActor.get(owners[0])?.filter((text) => scriptLanguageOf(text.file) === scriptLanguageOf(file)) ?? [];
  return {
    init: state.stage?.settingOf(undefined, 'lua').init,
    lua: state.scene.lua ?? '5.3',
    modules: Object.fromEntries(
      Object.keys(state.scene.files ?? {}).flatMap((path) => (all.has(path) ? [[path, all.get(path)!.source]] : [])),
    ),
    allowed: spec?.commands,
    globals: spec?.identifier ? [spec.identifier] : [],
    siblings: alike.some((text) => text.key !== key) ? alike.map(({ source }) => source) : [],
    isOpen: !spec || spec.realm !== undefined,
  };
}

async function warningsOf(text: CodeText): Promise<Finding[]> {
  const language = scriptLanguageOf(text.file);
  if (!language || language === 'ts') return [];
  // Offline, the list goes without warnings.
  const checker = checkers.get(language) ?? (await loadChecker(language).catch(() => undefined));
  if (checker) checkers.set(language, checker);
  return checker?.check(text.source, settingOf(text)).filter(({ kind }) => kind !== 'syntax') ?? [];
}

async function checkAll(round: number): Promise<void> {
  const { scene, selected } = get();
  const { all, ofActor } = codeTexts(get());
  for (const text of [...new Set([...(ofActor.get(selected!) ?? []), ...all.values()])].slice(0, MOST_CHECKED)) {
    const { key, file, source } = text;
    const old = useChecks.getState().checked.get(key);
    const isKnown = old?.source === source && old.lua === scene.lua;
    const syntax = isKnown ? old : await checkSyntax(file, source, scene.lua);
    if (round !== lastRound) return;
    const warnings = syntax.error ? [] : await warningsOf(text);
    if (round !== lastRound) return;
    if (!isKnown || JSON.stringify(warnings) !== JSON.stringify(old.warnings)) {
      const result = { ...syntax, source, lua: scene.lua, warnings };
      useChecks.setState(({ checked }) => ({ checked: new Map(checked).set(key, result) }));
    }
    await new Promise((resolve) => setTimeout(resolve));
  }
}

export function startChecks(): void {
  const causes: (keyof State)[] = ['scene', 'selected', 'stage'];
  useEditor.subscribe((state, old) => {
    if (state.opened !== old.opened) useChecks.setState({ checked: new Map() });
    if (causes.every((cause) => state[cause] === old[cause])) return;
    const round = ++lastRound;
    setTimeout(() => round === lastRound && void checkAll(round), PAUSE_MS);
  });
}
