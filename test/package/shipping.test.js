// Each way of shipping, from the packed tarball, in both languages.
import { spawn } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { measureSizes, sizeTargets } from '../../bench/sizes.js';
import { findFirefox, launchChromium } from '../../scripts/browser.js';
import { openPage } from '../../scripts/plain-page.js';
import { serve } from '../../scripts/serve.js';
import { folder, mustRun, root, write } from './folder.js';

/** Every wait is for a condition. This only bounds how long a failure takes to show. */
const PATIENCE = 120_000;
vi.setConfig({ testTimeout: 5 * PATIENCE, hookTimeout: 5 * PATIENCE });
const eventually = (read) => expect.poll(read, { timeout: PATIENCE });

const json = (path) => JSON.parse(readFileSync(join(root, path), 'utf8'));
const install = (cwd, ...packages) =>
  mustRun(cwd, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...packages);
const bin = (name) => join(app, 'node_modules/.bin', name);

const flight = `const stage = new Stage();
  const texts = [];
  stage.on('print', ({ text }) => texts.push(text));
  for (const language of ['lua', 'js']) stage.spawn({ script: { language, source: 'move(100); print("' + language + '")' } });
  await stage.advance(1);
  await stage.dispose();`;
const players = (more = '') =>
  ['lua', 'stagecue-js']
    .map(
      (type) =>
        `<stagecue-player autoplay ${more}><script type="text/${type}">move(10); print("flown")</script></stagecue-player>`,
    )
    .join('');

let app, dist, browser, cdn;
beforeAll(async () => {
  app = folder({ 'package.json': { private: true, type: 'module' } });
  dist = join(app, 'node_modules/stagecue/dist');
  const [{ filename }] = JSON.parse(
    await mustRun(root, 'npm', 'pack', '--json', '--ignore-scripts', '--pack-destination', app),
  );
  const engines = ['phaser', 'three'].map(
    (name) => `${name}@${json(`examples/${name}/package.json`).dependencies[name]}`,
  );
  await install(
    app,
    `./${filename}`,
    `vite@${json('node_modules/vite/package.json').version}`,
    'webpack@5',
    'webpack-cli@6',
    ...engines,
  );
  [browser, cdn] = await Promise.all([launchChromium(), serve({ '/dist/': dist })]);
});
afterAll(() => Promise.all([browser?.close(), cdn?.close()]));

async function visit({ onTestFinished }, target, path = '/index.html') {
  const server = typeof target === 'string' ? undefined : await serve(target);
  const page = await browser.newPage();
  const errors = [];
  page.setDefaultTimeout(PATIENCE);
  page.on('pageerror', (error) => errors.push(error.message));
  onTestFinished(async () => {
    await page.close();
    server?.close();
    expect(errors).toEqual([]);
  });
  // Vite tells a page of saved files only once its socket is open.
  const connected = server ?? page.waitForEvent('console', (message) => message.text() === '[vite] connected.');
  await Promise.all([page.goto(server ? server.url + path : target), connected]);
  return page;
}

const expectFlown = (scope) =>
  eventually(() => scope.getByRole('log').allTextContents()).toEqual(['actor flown', 'actor flown']);

function viteDev({ onTestFinished }, cwd) {
  const child = spawn(bin('vite'), ['--port', '0', '--host', '127.0.0.1'], {
    cwd,
    env: { ...process.env, NO_COLOR: '1', NODE_ENV: 'development' },
  });
  onTestFinished(() => child.kill());
  return new Promise((resolve, reject) => {
    let output = '';
    child.stdout.on('data', (data) => {
      const url = /(http:\S+)\s/.exec((output += data))?.[1];
      if (url) resolve(url);
    });
    child.on('exit', () => reject(new Error('vite exited')));
  });
}

async function expectRunsInNode(cwd) {
  write(cwd, {
    'a.lua': 'print("lua")',
    'a.js': 'print("js")',
    'use.js': `import { Stage } from 'stagecue'; ${flight} console.log(texts.join())`,
  });
  expect(await mustRun(cwd, process.execPath, 'use.js')).toBe('lua,js\n');
  for (const language of ['lua', 'js'])
    expect(await mustRun(cwd, join(cwd, 'node_modules/.bin/stagecue'), 'run', `a.${language}`)).toContain(
      `a: ${language}`,
    );
}

test('Node, from the tarball', () => expectRunsInNode(app));

test('Node, from a git URL', async () => {
  const repository = folder();
  const files = (await mustRun(root, 'git', 'ls-files', '-co', '--exclude-standard', '-z')).split('\0');
  for (const file of files) if (file && existsSync(join(root, file))) cpSync(join(root, file), join(repository, file));
  for (const args of [
    ['init'],
    ['add', '.'],
    ['-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-m', 'all'],
  ])
    await mustRun(repository, 'git', ...args);
  const user = folder({ 'package.json': { private: true, type: 'module' } });
  await install(user, `git+file://${repository}`);
  await expectRunsInNode(user);
});

test('the package passes publint, brings no other, and is harmless on a server', async () => {
  await mustRun(root, join(root, 'node_modules/.bin/publint'), '--strict', '--pack', 'false', join(dist, '..'));
  expect(json('package.json').dependencies).toBeUndefined();
  const program = `for (const name of ['', '/element', '/render']) console.log(Object.keys(await import('stagecue' + name)).join())`;
  expect(await mustRun(app, process.execPath, '--input-type=module', '-e', program)).toBe(
    'Actor,Stage\nStagecuePlayer\nRenderer\n',
  );
});

test('every link in the packed README and manual leads to something that was packed', () => {
  const top = dirname(dist);
  const pages = readdirSync(top, { recursive: true }).filter(
    (path) => path.endsWith('.md') && !path.startsWith('dist'),
  );
  const links = pages.flatMap((page) =>
    [
      ...readFileSync(join(top, page), 'utf8')
        .replace(/^```[^]*?^```|`[^`\n]*`/gm, '')
        .matchAll(/\]\((?!https?:)([^)#]*)[^)]*\)/g),
    ].map(([, target]) => join(dirname(page), target)),
  );
  expect(links).toEqual(expect.arrayContaining([join('docs', 'embedding.md'), join('examples', 'course')]));
  expect(links.filter((link) => !existsSync(join(top, link)))).toEqual([]);
});

test('types flow into handlers, and the script typings fit the examples', async () => {
  const compilerOptions = { strict: true, noEmit: true, target: 'es2023', module: 'nodenext', types: [] };
  write(app, {
    'host/tsconfig.json': { compilerOptions: { ...compilerOptions, types: ['stagecue/vite-client'] } },
    'host/use.ts': `import { Stage, type Actor } from 'stagecue'; import 'stagecue/element'; import 'stagecue/debug'; import 'stagecue/exercise'; import { Renderer } from 'stagecue/render'; import { hotReload } from 'virtual:stagecue/hot';
      const stage = document.querySelector('stagecue-player')!.stage ?? new Stage();
      stage.define('give', { params: { to: 'actor', n: 'number', note: 'string?' }, run(_, { to, n, note }) {
        const typed: [Actor, number, string | undefined] = [to, n, note];
        // @ts-expect-error
        n.length; return typed.length;
      } });
      hotReload(stage); new Renderer(document.createElement('canvas'), stage).start();`,
    'scripts/tsconfig.json': {
      compilerOptions: {
        ...compilerOptions,
        strict: false,
        lib: ['es2023'],
        checkJs: true,
        allowJs: true,
        types: ['stagecue/script-api'],
      },
    },
    'scripts/wrong.js':
      '// @ts-expect-error\nmove("far");\nif (step("left")) self.props.n = (await move(1)) && nearby(5)[0].x;',
  });
  for (const file of ['helicopters/kestrel.js', 'village/baker.js', 'village/guard.js', 'platforms/ferry.js'])
    cpSync(join(root, 'examples', file), join(app, 'scripts', file));
  for (const project of ['host', 'scripts'])
    expect(await mustRun(app, join(root, 'node_modules/.bin/tsc'), '-p', project)).toBe('');
  expect(await mustRun(app, bin('stagecue'), 'run', join(dist, 'script-api.lua'))).toContain('done');
});

const bundled = {
  'index.html': `<!doctype html><script type="module" src="./main.js"></script>${players()}`,
  'main.js': `import 'stagecue/element'; import { Stage } from 'stagecue'; (async () => { ${flight} await (await Stage.load({ version: 1 })).dispose(); document.title = texts.join(); })();`,
};

async function expectBundledRuns(page) {
  await expectFlown(page);
  await eventually(() => page.title()).toBe('lua,js');
}

test('Vite, in development', async (context) =>
  expectBundledRuns(await visit(context, await viteDev(context, write(app, bundled)))));

test('Vite, built under a sub-path', async (context) => {
  await mustRun(write(app, bundled), bin('vite'), 'build', '--base', '/deep/path/', '--outDir', 'by-vite');
  await expectBundledRuns(await visit(context, { '/deep/path/': join(app, 'by-vite') }, '/deep/path/index.html'));
});

test('webpack', async (context) => {
  const output = await mustRun(
    write(app, { 'src/index.js': bundled['main.js'] }),
    bin('webpack'),
    '--mode',
    'production',
  );
  expect(output).not.toMatch(/Critical dependency|Module not found/);
  await expectBundledRuns(
    await visit(context, {
      '/': join(app, 'dist'),
      '/index.html': bundled['index.html'].replace('type="module"', 'defer'),
    }),
  );
});

const tag = () => `<script type="module" src="${cdn.url}/dist/element.js"></script>`;

test('one script tag from another origin', async (context) =>
  expectFlown(await visit(context, { '/index.html': tag() + players() })));

test('a sandboxed iframe, where storage is denied', async (context) => {
  const page = await visit(context, {
    '/index.html': '<iframe sandbox="allow-scripts" src="inner.html" width="900" height="1000"></iframe>',
    '/inner.html': tag() + players('editable'),
  });
  const frame = page.frameLocator('iframe');
  await expectFlown(frame);
  await frame.getByRole('textbox').first().fill('print("edited")');
  await frame.getByRole('button', { name: 'Run' }).first().click();
  await frame.getByRole('log').getByText('edited').waitFor();
});

const withPolicy = (policy, body) => ({
  '/dist/': dist,
  '/index.html': {
    body: `<script type="module" src="/dist/element.js"></script>${body}`,
    headers: { 'content-security-policy': policy },
  },
});

test('a policy without blob:, through worker-url', async (context) =>
  expectFlown(await visit(context, withPolicy("default-src 'self'", players('editable worker-url="/dist/workers"')))));

test.for([
  [
    'a worker URL that gives 404',
    '',
    players('worker-url="/nowhere"'),
    /worker could not load: \/nowhere\/lua53.js gave 404\. Copy the files/,
  ],
  [
    'a scene that gives 404',
    '',
    '<stagecue-player src="gone.json"></stagecue-player>',
    /gone\.json gave 404\. Check the path/,
  ],
  [
    'a policy that forbids the worker',
    "default-src 'self'",
    players(),
    /Content-Security-Policy\. Allow "worker-src blob:", or .* workerUrl/,
  ],
  [
    'a policy that forbids WebAssembly',
    "script-src 'self'; worker-src blob:",
    players('lua="5.4"'),
    /must allow 'wasm-unsafe-eval'/,
  ],
])('%s names the cause and the remedy', async ([, policy, body, message], context) => {
  const page = await visit(context, withPolicy(policy, body));
  expect(await page.getByRole('alert').first().textContent()).toMatch(message);
});

test('a page downloads only what it uses', async () => {
  const sizes = await measureSizes(browser, dist);
  for (const name of Object.keys(sizeTargets)) expect(sizes[name].bytes, name).toBeLessThanOrEqual(sizeTargets[name]);
  expect(
    sizes.lua.paths.filter((path) =>
      /chunks\/(js-|lua54|script-pane|import-map|read-tiled-level|read-maps|curves|disk)/.test(path),
    ),
  ).toEqual([]);
});

test('Firefox', async ({ onTestFinished }) => {
  const smoke = `import '/dist/element.js';
    export async function play() {
      const texts = [];
      addEventListener('print', ({ detail }) => texts.push(detail.text));
      document.body.innerHTML = ${JSON.stringify(players('editable'))};
      await Promise.all([...document.body.children].map((player) => new Promise((resolve, reject) => {
        player.addEventListener('finish', resolve);
        player.addEventListener('error', ({ detail }) => reject(new Error(detail.message)));
      })));
      return texts;
    }`;
  const firefox = findFirefox();
  if (!firefox) throw new Error('No Firefox was found. Install it, or set FIREFOX to its path.');
  const page = await openPage({ '/dist/': dist, '/smoke.js': smoke }, { firefox });
  onTestFinished(() => page.close());
  expect(await page.call('/smoke.js', 'play')).toEqual(['flown', 'flown']);
});

function example(name) {
  cpSync(join(root, 'examples', name), join(app, name), {
    recursive: true,
    filter: (path) => !path.includes('node_modules'),
  });
  return join(app, name);
}

test('the Phaser game moves its mods, holds a dialogue, and reloads a saved mod', async (context) => {
  const cwd = example('phaser');
  const page = await visit(context, await viteDev(context, cwd));
  await page.waitForFunction(() => globalThis.example?.stage.find('guard').x > 170);
  await page.setViewportSize({ width: 400, height: 250 });
  await page.waitForFunction(() => document.querySelector('canvas').getBoundingClientRect().width === 400);
  // A click is lost until the script listens, or Phaser has drawn the button.
  const afterClick = (x, y, field) => () =>
    page.mouse.click(x, y).then(() => page.evaluate(`example.stage.find('merchant').${field}`));
  await eventually(afterClick(280, 165, 'speech?.choices')).toHaveLength(2);
  await eventually(afterClick(25, 232, 'props.sold')).toBe(1);
  await eventually(afterClick(280, 165, 'speech?.text')).toBe('A lantern? I have 2.');
  write(cwd, { 'public/mods/guard.lua': 'say("Reloaded", 99)' });
  await page.waitForFunction(
    () => example.stage.find('guard').speech?.text === 'Reloaded' && example.stage.find('merchant').props.sold === 1,
  );
});

test('the Vite plugin reloads imported scripts in place', async (context) => {
  const cwd = write(join(app, 'hot'), {
    'vite.config.js': readFileSync(join(root, 'examples/phaser/vite.config.js')),
    'index.html': '<script type="module" src="./main.js"></script>',
    'main.js': `import { Stage } from 'stagecue'; import { hotReload } from 'virtual:stagecue/hot'; import a from './a.lua?script'; import b from './b.js?script';
      const stage = new Stage(); globalThis.texts = []; stage.on('print', ({ text }) => texts.push(text));
      stage.spawn({ script: a }); stage.spawn({ script: b }); hotReload(stage); stage.start();`,
    'a.lua': 'print("a1")',
    'b.js': 'print("b1")',
  });
  const page = await visit(context, await viteDev(context, cwd));
  await page.waitForFunction(() => globalThis.texts?.length === 2);
  write(cwd, { 'a.lua': 'print("a2")', 'b.js': 'print("b2")' });
  await page.waitForFunction(() => ['a1', 'a2', 'b1', 'b2'].every((text) => texts.includes(text)));
});

test('the three.js scene flies in three dimensions', async (context) => {
  await mustRun(example('three'), bin('vite'), 'build');
  const page = await visit(context, { '/': join(app, 'three/dist') });
  await page.waitForFunction(() =>
    globalThis.example?.drones.every(({ position }) => position.y > 2 && position.z > -1),
  );
  await page.setViewportSize({ width: 300, height: 600 });
  await page.waitForFunction(() => example.camera.aspect === 0.5 && document.querySelector('canvas').width === 300);
});
