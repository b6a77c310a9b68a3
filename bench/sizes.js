import { gzipSync } from 'node:zlib';
import { serve } from '../scripts/serve.js';

const player = (inside) => `<!doctype html><script type="module" src="/dist/element.js"></script>${inside}`;
const scene = (language) =>
  JSON.stringify({ version: 1, level: { map: ['#'] }, actors: [{ script: { language, source: 'move(1)' } }] });

/** What a page downloads, gzipped, to play a scene in each language, and what `import { Stage }` alone does. */
export async function measureSizes(browser, dist) {
  const server = await serve({
    '/dist/': dist,
    '/core.html': `<!doctype html><script type="module">import { Stage } from '/dist/index.js'; new Stage(); document.title = 'done';</script>`,
    ...Object.fromEntries(
      ['lua', 'js'].flatMap((language) => [
        [`/${language}.json`, scene(language)],
        [
          `/${language}.html`,
          player(
            `<stagecue-player src="${language}.json" autoplay></stagecue-player><script>addEventListener('finish', () => (document.title = 'done'))</script>`,
          ),
        ],
      ]),
    ),
  });
  const sizes = {};
  for (const name of ['core', 'lua', 'js']) {
    const page = await browser.newPage();
    await page.goto(`${server.url}/${name}.html`);
    await page.waitForFunction(() => document.title === 'done');
    await page.close();
    const files = server.requests.splice(0).filter(({ body }) => body);
    sizes[name] = {
      bytes: files.reduce((sum, { body }) => sum + gzipSync(body).length, 0),
      paths: files.map(({ path }) => path),
    };
  }
  server.close();
  return sizes;
}

export const sizeTargets = { core: 60_000, lua: 200_000, js: 500_000 };
