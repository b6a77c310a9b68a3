import { readdir, readFile, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { isTypeScript, type Language, languageOf } from '../../shared/actor-spec.ts';
import { printable } from '../../shared/printable.ts';
import type { Finding } from '../../shared/script-setting.ts';
import { decodeText } from '../../shared/text.ts';
import { type Checker, LONGEST_CHECKED } from '../analysis/checker.ts';
import { loadChecker } from '../analysis/load-checker.ts';
import { line } from './report.ts';
import { type PlacedScript, Projects } from './script-projects.ts';
import { readArguments, UsageError } from './usage.ts';

/** A page's or a tool's JavaScript, which no actor runs. */
const HOST_CODE = /^import\b[^;]{0,2000}?['"](stagecue(\/(render|element|debug|vite|exercise))?|vite|node:[\w/]+)['"]/m;

async function filesIn(folder: string): Promise<string[]> {
  const entries = (await readdir(folder, { withFileTypes: true })).filter(
    ({ name }) => !/^(\.|node_modules$|dist$)/.test(name),
  );
  const files = [];
  for (const entry of entries.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))) {
    if (entry.isDirectory()) files.push(...(await filesIn(join(folder, entry.name))));
    else if (languageOf(entry.name)) files.push(join(folder, entry.name));
  }
  return files;
}

async function scriptsAt(path: string, projects: Projects): Promise<PlacedScript[]> {
  const found = await stat(path).catch((error: NodeJS.ErrnoException) => {
    throw new Error(`${path}: ${error.code === 'ENOENT' ? 'there is no such file or folder' : error.message}`);
  });
  if (found.isFile() && /\.json$/i.test(path)) return projects.scriptsOf(path);
  if (!found.isDirectory() && !languageOf(path))
    throw new UsageError(`${path}: check takes .lua and .js files, scenes, exercises and folders`);
  const scripts = [];
  for (const file of found.isDirectory() ? await filesIn(path) : [path])
    scripts.push(await projects.place(file, decodeText(await readFile(file))));
  if (!scripts.length) throw new Error(`${path}: there is no .lua or .js file in this folder`);
  return scripts;
}

function reasonToSkip({ file, language, text }: PlacedScript): string | undefined {
  if (isTypeScript(file)) return "it is TypeScript, which TypeScript's own compiler checks";
  if (text.length > LONGEST_CHECKED) return `it has more than ${LONGEST_CHECKED} characters`;
  return language === 'js' && HOST_CODE.test(text) ? "it is a page's code, and not an actor's script" : undefined;
}

const counted = (count: number, noun: string): string => `${count || 'no'} ${noun}${count === 1 ? '' : 's'}`;

/** Lists the mistakes that scripts' texts show. Nothing is run. */
export async function check(argv: string[]): Promise<number> {
  const args = readArguments(argv, { lua: 'string', globals: 'string', json: 'boolean' });
  if (!args.files.length) throw new UsageError('check takes scripts, scenes, exercises or folders, got none');
  const lua = args.text('lua');
  if (lua !== undefined && lua !== '5.3' && lua !== '5.4')
    throw new UsageError(`--lua must be 5.3 or 5.4, got "${lua}"`);
  const globals = args.text('globals')?.split(/[,\s]+/) ?? [];

  const projects = new Projects();
  const scripts = new Map<string, PlacedScript>();
  for (const path of args.files)
    for (const script of await scriptsAt(path, projects)) scripts.set(resolve(script.file), script);

  const checkers = new Map<Language, Checker>();
  const findings: (Finding & { file: string; severity: 'error' | 'warning' })[] = [];
  let checked = 0;
  for (const script of scripts.values()) {
    const { file, language, text, setting } = script;
    const reason = reasonToSkip(script);
    if (reason) {
      line(process.stderr, `${file}: not checked: ${reason}`);
      continue;
    }
    checked++;
    if (!checkers.has(language)) checkers.set(language, await loadChecker(language));
    const given = { ...setting, lua: lua ?? setting.lua, globals: [...(setting.globals ?? []), ...globals] };
    for (const finding of checkers.get(language)!.check(text, given))
      findings.push({ file, ...finding, severity: finding.kind === 'syntax' ? 'error' : 'warning' });
  }

  if (args.has('json')) process.stdout.write(`${printable(JSON.stringify({ checked, findings }))}\n`);
  else {
    for (const { file, line: at, severity, message } of findings)
      line(process.stdout, `${file}:${at}: ${severity}: ${message}`);
    line(process.stdout, `Checked ${counted(checked, 'script')}, and found ${counted(findings.length, 'mistake')}.`);
  }
  return findings.length ? 1 : 0;
}
