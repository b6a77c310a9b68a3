import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { root } from './folder.js';

/** Starts `stagecue edit`, and resolves to its URL and a way to stop it. */
export async function startServer({ onTestFinished }, ...args) {
  const port = args.includes('--port') ? [] : ['--port', '0'];
  const child = spawn(process.execPath, [join(root, 'dist/cli.js'), 'edit', ...args, ...port]);
  const exit = once(child, 'exit');
  const stop = () => (child.kill(), exit);
  onTestFinished(stop);
  const url = await new Promise((resolve, reject) => {
    child.stdout.once('data', (data) => resolve(String(data).trim()));
    exit.then(() => reject(new Error('the editor exited')));
  });
  return { url, stop };
}

export const serveEditor = async (context, ...args) => (await startServer(context, ...args)).url;
