import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateRawSync } from 'node:zlib';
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

/** Opens the editor at laptop size. With SHOTS set to a folder, `look` saves screenshots there, light and dark, at two sizes. */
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

/** Opens the editor on a project of its own that holds this scene, on a level of 16 by 10 tiles. */
export async function openProject(context, scene = {}) {
  const whole = { version: 1, level: { map: Array(10).fill('.'.repeat(16)) }, ...scene };
  const link = deflateRawSync(JSON.stringify({ title: 'Mine', scene: whole })).toString('base64url');
  const ui = await openEditor(context, `share=1.${link}`);
  await ui.page.waitForURL(/#project=/);
  await ui.page.locator('canvas[aria-busy=false]').waitFor();
  return ui;
}

async function openTab(profile, url) {
  const page = await profile.newPage();
  await page.goto(url);
  const region = (name) => page.getByRole('region', { name, exact: true });
  const code = page.locator('.cm-content');
  // Playwright's own `fill` selects through the DOM, and a redraw of the running line can undo that.
  code.fill = async (text) => {
    await code.press('ControlOrMeta+a');
    await (text ? page.keyboard.insertText(text) : page.keyboard.press('Backspace'));
  };
  const ui = {
    page,
    region,
    code,
    press: (name, scope = page) => scope.getByRole('button', { name, exact: true }).click(),
    transport: (name) => ui.press(name, page.getByRole('group', { name: 'Timeline' })),
    pick: (name) => page.getByRole('listbox').getByRole('option', { name, exact: true }).click(),
    field: (name) =>
      region('Inspector')
        .locator('label')
        .filter({ has: page.locator(`span:text-is("${name}")`) })
        .locator('input, select, textarea')
        .first(),
    async enter(name, text) {
      await ui.field(name).fill(String(text));
      await ui.field(name).press('Enter');
    },
    /** Adds files to the project, each given as its name and its bytes. */
    async addFiles(files) {
      await ui.press('Files');
      const given = Object.entries(files).map(([name, bytes]) => ({ name, mimeType: '', buffer: Buffer.from(bytes) }));
      await page.getByLabel('Files to add').setInputFiles(given);
    },
    /** Where a point of a level of 16 by 10 tiles is on the page, once the stage shows the last edit. */
    async at(x, y) {
      const box = await page.locator('canvas[aria-busy=false]').boundingBox();
      const zoom = Math.min(box.width / 512, box.height / 320);
      return [box.x + box.width / 2 + (x - 256) * zoom, box.y + box.height / 2 + (y - 160) * zoom];
    },
    async drag(from, to) {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to, { steps: 4 });
      await page.mouse.up();
    },
    exported: async () => JSON.parse(await ui.download('Export')),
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
      page.getByLabel('Project to import').setInputFiles({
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
        if (process.env.SHOTS) {
          await page.setViewportSize({ width: 1920, height: 1080 });
          await page.screenshot({ path: join(process.env.SHOTS, `${name}-${colorScheme}-large.png`) });
          await page.setViewportSize({ width: 1366, height: 768 });
        }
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
