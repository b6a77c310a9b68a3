import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { launchOptions } from './browser.js';
import { serve } from './serve.js';

/** Asks the server for a call, makes it, and sends the outcome with its next request. */
const PAGE = `<!doctype html><meta charset="utf-8"><script type="module">
  let outcome = {};
  addEventListener('error', ({ message }) => fetch('/next', { method: 'POST', body: JSON.stringify({ error: message }) }));
  for (;;) {
    const [url, name, argument] = await (await fetch('/next', { method: 'POST', body: JSON.stringify(outcome) })).json();
    outcome = await import(url).then((module) => module[name](argument)).then((value) => ({ value }), (error) => ({ error: String(error.stack ?? error) }));
  }
</script>`;

const ISOLATION = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
const QUIET_CHROMIUM = [
  '--disable-gpu',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
const QUIET_FIREFOX = [
  'network.captive-portal-service.enabled',
  'network.connectivity-service.enabled',
  'datareporting.policy.dataSubmissionEnabled',
  'app.normandy.enabled',
  'browser.region.update.enabled',
];

/**
 * Opens a page with no debugger attached, since one makes every exception in a worker several
 * times dearer. It is Chromium, or the Firefox at the path given. `measuring` isolates the page,
 * which gives it a fine clock and lets it weigh its memory.
 */
export async function openPage(routes, { firefox, measuring } = {}) {
  let onRequest;
  const request = () => new Promise((resolve) => (onRequest = resolve));
  const server = await serve(
    {
      ...routes,
      '/index.html': PAGE,
      '/next': async (asked, response) => onRequest([await json(asked), response]),
    },
    measuring ? ISOLATION : {},
  );
  const profile = mkdtempSync(join(tmpdir(), 'stagecue-profile-'));
  const { executablePath, args } = firefox ? { executablePath: firefox } : await launchOptions();
  if (firefox)
    writeFileSync(join(profile, 'user.js'), QUIET_FIREFOX.map((name) => `user_pref("${name}", false);\n`).join(''));
  const flags = firefox
    ? ['--profile', profile, '--no-remote']
    : [...args, ...QUIET_CHROMIUM, `--user-data-dir=${profile}`, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
  if (measuring) flags.push('--enable-blink-features=ForceEagerMeasureMemory');
  const first = request();
  const browser = spawn(executablePath, ['--headless', ...flags, `${server.url}/index.html`], { stdio: 'ignore' });
  const exited = once(browser, 'exit');
  const kill = () => browser.kill();
  process.once('exit', kill);
  const orExit = (promise) =>
    Promise.race([promise, exited.then(() => Promise.reject(new Error('the browser exited')))]);
  let [, waiting] = await orExit(first);
  return {
    version: execFileSync(executablePath, ['--version'], { stdio: ['ignore', 'pipe', 'ignore'] })
      .toString()
      .match(/^\D+[\d.]+/)[0],
    /** Calls a function that a module exports. */
    async call(...what) {
      const next = request();
      waiting.end(JSON.stringify(what));
      const [{ value, error }, response] = await orExit(next);
      waiting = response;
      if (error) throw new Error(error);
      return value;
    },
    async close() {
      process.off('exit', kill);
      kill();
      await exited;
      server.close();
      // The browser's other processes write to the profile for a moment longer.
      await rm(profile, { recursive: true, force: true, maxRetries: 20 });
    },
  };
}
