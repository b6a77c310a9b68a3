import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll } from 'vitest';

export const root = resolve(import.meta.dirname, '../..');

const made = [];
afterAll(() => made.forEach((path) => rmSync(path, { recursive: true, force: true })));

export function write(path, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(
      join(path, name),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  }
  return path;
}

/** A new folder outside the checkout, holding these files. */
export function folder(files = {}) {
  made.push(mkdtempSync(join(tmpdir(), 'stagecue-')));
  return write(made.at(-1), files);
}

/** The environment of a user's shell, without what npm and vitest have added to ours. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local_prefix)|VITEST|NODE_ENV)/.test(name),
  ),
);

export function run(cwd, command, ...args) {
  return new Promise((done) => {
    execFile(command, args, { cwd, env, maxBuffer: 2 ** 28 }, (error, stdout, stderr) =>
      done({ status: error ? error.code : 0, stdout, stderr }),
    );
  });
}

export async function mustRun(...args) {
  const { status, stdout, stderr } = await run(...args);
  if (status) throw new Error(`${args.slice(1).join(' ')} gave ${status}\n${stdout}${stderr}`);
  return stdout;
}

export const cli = (cwd, ...args) => run(cwd, process.execPath, join(root, 'dist/cli.js'), ...args);
