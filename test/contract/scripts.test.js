// Runs the files of test/scripts, whose README gives their format.
import { expect, test } from 'vitest';
import { engines, inJavaScript, setUp } from '../rig.js';
import { readScriptFile } from '../script-file.js';

/** The folders that depend on the runtime, and so run in a browser as well. */
const IN_BROWSER = /^(commands|host|javascript|limits|lua|time|typescript)\//;

const found = import.meta.glob('../scripts/**/*.{lua,js,ts}', { query: '?raw', import: 'default', eager: true });
const sources = new Map(Object.entries(found).map(([path, source]) => [path.replace('../scripts/', ''), source]));

async function check(engine, language, source, { settings, texts, faults, warnings }) {
  const rig = setUp(engine, settings.stage);
  for (const [name, command] of Object.entries(settings.define ?? {})) rig.stage.define(name, command);
  for (const spec of settings.others ?? []) rig.stage.spawn(spec);
  const actor = rig.stage.spawn({
    name: 'a',
    ...settings.actor,
    script: { language, source, name: `main.${language}` },
  });
  await (settings.seconds ? rig.stage.advance(settings.seconds) : rig.finish());

  const placed = ({ line, message }) => ({
    actor: actor.name,
    file: `main.${language}`,
    line,
    message: message instanceof RegExp ? expect.stringMatching(message) : message,
  });
  expect({
    faults: rig.faults,
    texts: rig.texts,
    warnings: rig.warnings.toSorted((a, b) => a.line - b.line),
  }).toEqual({
    faults: faults.map(placed),
    texts: settings.ignorePrints ? rig.texts : texts,
    warnings: warnings.map(placed),
  });
  if (faults.length) expect(actor.state).toBe('failed');
}

function enginesOf(file, names) {
  const able = engines.filter(({ language }) => file.replace(/\.ts$/, '.js').endsWith(`.${language}`));
  for (const name of names ?? [])
    if (!able.some(({ engine }) => engine === name)) throw new Error(`${file}: no engine "${name}" runs this file`);
  return able.filter(({ engine }) => names?.includes(engine) ?? true);
}

for (const [file, source] of sources) {
  if (typeof window !== 'undefined' && !IN_BROWSER.test(file)) continue;
  const script = readScriptFile(file, source);
  for (const engine of enginesOf(file, script.settings.engines))
    test(`${file} (${engine.engine})`, () => check(engine, file.split('.').at(-1), source, script));

  const twin = file.replace(/\.lua$/, '.js');
  if (twin === file || !sources.has(twin)) continue;
  test(`${file} and its twin expect one trace`, () => {
    const { texts, faults, warnings } = readScriptFile(twin, sources.get(twin));
    expect([texts, faults.length, warnings.length]).toEqual([
      script.texts.map(inJavaScript),
      script.faults.length,
      script.warnings.length,
    ]);
  });
}
