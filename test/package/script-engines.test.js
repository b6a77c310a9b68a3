// What the native engine and TypeScript need of a page, and the typings that scripts are checked against.
import { createServer } from 'node:http';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../../scripts/browser.js';
import { cli, folder, mustRun, root } from './folder.js';

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

/** Runs one script in a page under a policy. Gives its print or its error, and the files that were fetched. */
async function runInPage(policy, options, language) {
  const paths = [];
  const main = `import { Stage } from '/dist/index.js';
    const stage = new Stage(${JSON.stringify(options)});
    stage.on('print', ({ text }) => (document.title = text));
    stage.spawn().run({ language: '${language}', source: 'move(100); print("at", self.x)' })
      .then(() => stage.advance(2)).catch((error) => (document.title = error.message));`;
  const server = createServer(({ url }, response) => {
    paths.push(url);
    const isScript = url.endsWith('.js');
    response.writeHead(200, {
      'content-security-policy': policy,
      'content-type': `text/${isScript ? 'javascript' : 'html'}`,
    });
    if (!isScript) response.end('<script type="module" src="/main.js"></script>');
    else response.end(url === '/main.js' ? main : readFileSync(join(root, url)));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const page = await browser.newPage();
  try {
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    await expect.poll(() => page.title(), { timeout: 120_000 }).not.toBe('');
    return { text: await page.title(), fetched: paths.join(' ') };
  } finally {
    await page.close();
    server.close();
  }
}

const allowing = (sources) => `script-src 'self' ${sources}; worker-src 'self' blob:`;

test('the native engine fetches neither QuickJS nor the stripper of types', async () => {
  const { text, fetched } = await runInPage(allowing("'unsafe-eval'"), { js: 'native' }, 'js');
  expect([text, fetched]).toEqual(['at 100', expect.stringContaining('js-native')]);
  expect(fetched).not.toMatch(/js-(?!native)|typescript|wasm/);
});

test.for([
  ["'wasm-unsafe-eval'", { js: 'native' }, 'js', /'unsafe-eval'/],
  ["'wasm-unsafe-eval'", {}, 'ts', /TypeScript could not be loaded.*"blob:"/],
  ["'wasm-unsafe-eval' blob:", {}, 'ts', /^at 100$/],
  ["'wasm-unsafe-eval'", { workerUrl: '/dist/workers' }, 'ts', /^at 100$/],
])('under script-src %s, with %j, a script in %s gives %s', async ([sources, options, language, expected]) => {
  expect((await runInPage(allowing(sources), options, language)).text).toMatch(expected);
});

test('the command line runs TypeScript that imports its neighbour, on the native engine', async () => {
  const files = {
    'a.ts': 'import { far } from "./b"; move(far); print(time())',
    'b.ts': 'export const far: number = 200',
  };
  const { status, stdout } = await cli(folder(files), 'run', 'a.ts', '--js', 'native', '--json');
  expect([status, JSON.parse(stdout).prints[0].text]).toEqual([0, '2']);
});

test("the typings fit the sentry, the library's own modules and a result that is assigned again", async () => {
  const filesIn = (path, ending) =>
    readdirSync(join(root, path)).flatMap((name) => (name.endsWith(ending) ? join(root, path, name) : []));
  const compilerOptions = { strict: true, noEmit: true, lib: ['es2023'], module: 'preserve', moduleDetection: 'force' };
  const project = folder({
    'tsconfig.json': {
      compilerOptions: { ...compilerOptions, types: [], allowJs: true, checkJs: true },
      files: [
        'results.ts',
        join(root, 'dist/script-api.d.ts'),
        ...filesIn('examples/sentry', '.ts'),
        ...filesIn('src/worker/engines/js/modules', '.js'),
      ],
    },
    'results.ts': `let ok = step(); ok = false;
      let word = askText('?'); word = 'none';
      move(1).then((arrived) => (ok = arrived));
      [ok, word] = await Promise.all([step(), askText('?')]);
      // @ts-expect-error
      ok = 1;`,
  });
  expect(await mustRun(project, join(root, 'node_modules/.bin/tsc'), '-p', '.')).toBe('');
});
