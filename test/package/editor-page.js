import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, vi } from 'vitest';
import { launchChromium } from '../../scripts/browser.js';
import { serveEditor } from './editor-server.js';
import { root } from './folder.js';

/** These tests wait for conditions, never for a time. The limits only end one that has already failed. */
const PATIENCE = Number(process.env.PATIENCE ?? 120_000);
vi.setConfig({ testTimeout: 8 * PATIENCE });

let browser;
beforeAll(async () => (browser = await launchChromium()));
afterAll(() => browser.close());

export const eventually = (read) => expect.poll(read, { timeout: PATIENCE });

/** Opens the editor at laptop size. With SHOTS set to a folder, `look` saves screenshots there, light and dark. */
export async function openEditor(context, hash = '', url) {
  const profile = await browser.newContext({ viewport: { width: 1366, height: 768 } });
  const errors = [];
  profile.setDefaultTimeout(PATIENCE);
  profile.on('weberror', (failure) => errors.push(failure.error().message));
  context.onTestFinished(async () => {
    await profile.close();
    expect(errors).toEqual([]);
  });
  return openTab(profile, `${url ?? (await serveEditor(context))}#${hash}`);
}

async function openTab(profile, url) {
  const page = await profile.newPage();
  await page.goto(url);
  const region = (name) => page.getByRole('region', { name, exact: true });
  const ui = {
    page,
    region,
    code: page.locator('.cm-content'),
    press: (name, scope = page) => scope.getByRole('button', { name, exact: true }).click(),
    transport: (name) => ui.press(name, page.getByRole('group', { name: 'Timeline' })),
    pick: (name) => page.getByRole('listbox').getByRole('option', { name, exact: true }).click(),
    field: (name) =>
      region('Inspector')
        .locator('label')
        .filter({ has: page.locator(`span:text-is("${name}")`) })
        .locator('input, select')
        .first(),
    async enter(name, text) {
      await ui.field(name).fill(String(text));
      await ui.field(name).press('Enter');
    },
    /** Another tab of the same browser, at the same address. */
    twin: () => openTab(profile, page.url()),
    status: () => page.getByRole('status', { name: 'Saving' }).textContent(),
    text: async () => (await page.locator('.cm-line').allTextContents()).join('\n'),
    names: () => page.getByRole('listbox').getByRole('option').allTextContents(),
    banner: (text) => page.getByRole('alert').getByText(text).waitFor(),
    playedTo: (time) => page.waitForFunction((goal) => globalThis.stage?.time >= goal, time),
    /** Waits until the slider reaches past that tick, and goes there. */
    async seek(tick) {
      const slider = page.getByLabel('Moment');
      await eventually(async () => Number(await slider.getAttribute('max'))).toBeGreaterThan(tick);
      await slider.fill(String(tick));
      await page.getByText(new RegExp(`^${(tick / 60).toFixed(2)} /`)).waitFor();
    },
    async download(name) {
      const [file] = await Promise.all([page.waitForEvent('download'), ui.press(name)]);
      return readFileSync(await file.path(), 'utf8');
    },
    upload: (value) =>
      page.locator('input[type=file]').setInputFiles({
        name: 'given.json',
        mimeType: 'application/json',
        buffer: Buffer.from(typeof value === 'string' ? value : JSON.stringify(value)),
      }),
    /** Checks the page with axe, in both themes. */
    async look(name) {
      await page.addScriptTag({ path: join(root, 'node_modules/axe-core/axe.min.js') });
      for (const colorScheme of ['dark', 'light']) {
        await page.emulateMedia({ colorScheme });
        const { violations } = await page.evaluate('axe.run()');
        if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, `${name}-${colorScheme}.png`) });
        expect(
          violations
            .filter(({ impact }) => /serious|critical/.test(impact))
            .map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        ).toEqual([]);
      }
    },
  };
  return ui;
}
