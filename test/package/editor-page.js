import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect } from 'vitest';
import { launchChromium } from '../../scripts/browser.js';
import { root } from './folder.js';

let browser;
beforeAll(async () => (browser = await launchChromium()));
afterAll(() => browser.close());

export const eventually = (read) => expect.poll(read, { timeout: 15_000 });

/** Starts `stagecue edit`, and resolves to its URL. */
export function serveEditor({ onTestFinished }, ...args) {
  const child = spawn(process.execPath, [join(root, 'dist/cli.js'), 'edit', ...args, '--port', '0']);
  onTestFinished(() => child.kill());
  return new Promise((resolve, reject) => {
    child.stdout.once('data', (data) => resolve(String(data).trim()));
    child.once('exit', () => reject(new Error('the editor exited')));
  });
}

/** Opens the editor at laptop size. With SHOTS set to a folder, `look` saves screenshots there, light and dark. */
export async function openEditor(context, hash = '', url) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  const errors = [];
  page.setDefaultTimeout(15_000);
  page.on('pageerror', (error) => errors.push(error.message));
  context.onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  await page.goto(`${url ?? (await serveEditor(context))}#${hash}`);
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
    playedTo: (time) => page.waitForFunction((goal) => globalThis.stage?.time >= goal, time, { timeout: 45_000 }),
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
