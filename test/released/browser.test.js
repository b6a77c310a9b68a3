// What a release left in a browser's storage, or in a link, opens as it did.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Stage } from 'stagecue';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../../scripts/browser.js';
import { serve } from '../../scripts/serve.js';
import { play } from './trace.js';

const released = join(import.meta.dirname, 'v0.1.0');
const text = (name) => readFileSync(join(released, name), 'utf8');
const json = (name) => JSON.parse(text(name));
const eventually = (read) => expect.poll(read, { timeout: 50_000 });

let browser, server;
beforeAll(async () => {
  const routes = {
    '/dist/': join(import.meta.dirname, '../../dist'),
    '/course/': released,
    '/course/index.html': text('lesson.html'),
  };
  [browser, server] = await Promise.all([launchChromium(), serve(routes)]);
});
afterAll(() => Promise.all([browser?.close(), server?.close()]));

async function open({ onTestFinished }, path, stored = {}) {
  const localStorage = Object.entries(stored).map(([name, value]) => ({ name, value }));
  const storageState = { cookies: [], origins: [{ origin: server.url, localStorage }] };
  const page = await browser.newPage({ storageState, viewport: { width: 1366, height: 768 } });
  onTestFinished(() => page.close());
  page.setDefaultTimeout(50_000);
  await page.goto(server.url + path);
  return page;
}

const [[projectKey, project]] = Object.entries(json('editor-storage.json'));

test.for([
  ['the latest project', '', json('editor-storage.json')],
  ["a project's address", `#project=${projectKey.split(':').at(-1)}`, json('editor-storage.json')],
  ['a share link', text('share-link.txt').trim(), {}],
])('the editor opens %s whole', async ([, hash, stored], context) => {
  const { title, scene } = JSON.parse(project);
  const page = await open(context, `/dist/editor/index.html${hash}`, stored);
  await eventually(() => page.getByLabel('Project name').inputValue()).toBe(title);
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Export', exact: true }).click(),
  ]);
  const exported = JSON.parse(readFileSync(await file.path(), 'utf8'));
  expect(exported).toMatchObject({ ...scene, modules: expect.arrayContaining(scene.modules) });
  expect(await play(await Stage.load(exported))).toEqual(json('project.trace.json'));
});

test("each player opens and runs its learner's draft", { timeout: 120_000 }, async (context) => {
  const page = await open(context, '/course/index.html', json('player-storage.json'));
  const drafts = [1, 2, 3, 4, 5, 6, 7].map((number) => `print("draft ${number} é")`);
  await eventually(() => page.getByRole('textbox').allTextContents()).toEqual(drafts);
  await page.reload();
  await eventually(() => page.getByRole('textbox').allTextContents()).toEqual(drafts);
  await page.getByRole('button', { name: 'Run', exact: true }).first().click();
  await eventually(() => page.getByRole('log').first().textContent()).toBe('actor draft 1 é');
});
