import { join } from 'node:path';
import { afterAll, beforeAll, expect } from 'vitest';
import { launchChromium } from '../../scripts/browser.js';
import { serve } from '../../scripts/serve.js';
import { root } from './folder.js';

/** Every wait is for a condition. This only bounds how long a failure takes to show. */
export const PATIENCE = Number(process.env.PATIENCE ?? 120_000);

let browser;
beforeAll(async () => (browser = await launchChromium()));
afterAll(() => browser?.close());

export const eventually = (read) => expect.poll(read, { timeout: PATIENCE });

export const player = (source, attributes = '', type = 'lua') =>
  `<stagecue-player ${attributes}><script type="text/${type}">${source}</script></stagecue-player>`;

/** A page that notes its players' events in `events`. */
export const pageWith = (body) => ({
  headers: { 'content-type': 'text/html; charset=utf-8' },
  body: `<!doctype html><html lang="en"><title>t</title><meta name="viewport" content="width=device-width">
    <script>events = []; for (const name of ['ready', 'print', 'fault', 'finish']) addEventListener(name, ({ detail }) => events.push(name + ' ' + (detail.text ?? detail.line ?? '')));</script>
    <script type="module" src="/dist/element.js"></script><main>${body}</main>`,
});

/** The text of each code editor in a page, or in part of one. */
export const textsIn = (scope) =>
  scope
    .locator('.cm-content')
    .evaluateAll((editors) =>
      editors.map((editor) => [...editor.querySelectorAll('.cm-line')].map((line) => line.textContent).join('\n')),
    );

/** A site, and one visitor's browser. Returns the function that opens a tab, once a player in it is ready. */
export async function site({ onTestFinished }, routes, { stored = {}, ...options } = {}) {
  // A function keeps a path that ends in a slash from being taken for a folder.
  const handlers = Object.entries(routes).map(([path, route]) => [
    path,
    (_, response) => response.writeHead(200, route.headers).end(route.body ?? route),
  ]);
  const server = await serve({ ...Object.fromEntries(handlers), '/dist/': join(root, 'dist') });
  const localStorage = Object.entries(stored).map(([name, value]) => ({ name, value }));
  const storageState = { cookies: [], origins: [{ origin: server.url, localStorage }] };
  const visitor = await browser.newContext({ storageState, ...options });
  const errors = [];
  visitor.setDefaultTimeout(PATIENCE);
  visitor.on('weberror', (error) => errors.push(error.error().message));
  visitor.on('dialog', (dialog) => errors.push(dialog.message()));
  onTestFinished(async () => {
    await visitor.close();
    server.close();
    expect(errors).toEqual([]);
  });
  return async (path = '/index.html', beforeScripts = () => {}) => {
    const page = await visitor.newPage();
    await page.addInitScript(beforeScripts);
    await page.goto(server.url + path);
    await page.waitForFunction(() => globalThis.events?.includes('ready ') ?? true);
    return {
      page,
      texts: () => textsIn(page),
      press: (name) => page.getByRole('button', { name, exact: true }).click(),
      stage: (expression) => page.evaluate(`document.querySelector('stagecue-player').stage.${expression}`),
    };
  };
}

/** Opens a page with this body. `routes` are more files for it. */
export async function open(context, body, { routes, ...options } = {}) {
  return (await site(context, { '/index.html': pageWith(body), ...routes }, options))();
}

export const sceneWith = (...actors) => JSON.stringify({ version: 1, actors });
