// A sample in the manual is run if its fence says how: `run` is a program, `script` a script, and `scene` a scene.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, folder, mustRun, root } from './folder.js';

const samples = ['README.md', ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`)]
  .filter((page) => page.endsWith('.md'))
  .flatMap((page) =>
    [...readFileSync(join(root, page), 'utf8').matchAll(/^```(\w+) (run|script|scene)\n([^]*?)^```/gm)].map(
      ([, language, kind, code]) => ({ page, language, kind, code }),
    ),
  );

test("the components page's first three files run together", async () => {
  const page = readFileSync(join(root, 'docs/components.md'), 'utf8');
  const [declaration, script, scene] = [...page.matchAll(/^```\w+\n([^]*?)^```/gm)].map(([, code]) => code);
  const cwd = folder({ 'Bell.json': declaration, 'Bell.lua': script, 'scene.json': scene });
  const { stdout } = await cli(cwd, 'run', 'scene.json', '--json');
  expect(JSON.parse(stdout).prints).toMatchObject([{ text: 'Dong', time: expect.closeTo(2, 1) }]);
});

test.for(samples)('$page: a $kind in $language', async ({ language, kind, code }) => {
  const expected = /prints: (.*)/.exec(code)?.[1] ?? '';
  if (kind === 'run') {
    const output = await mustRun(root, process.execPath, '--input-type=module', '-e', code);
    return expect(output.trim().replaceAll('\n', ', ')).toBe(expected);
  }
  const { status, stdout } = await cli(folder({ [`sample.${language}`]: code }), 'run', `sample.${language}`, '--json');
  expect([
    status,
    JSON.parse(stdout)
      .prints.map(({ text }) => text)
      .join(', '),
  ]).toEqual([0, expected]);
});
