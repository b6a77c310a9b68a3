import { expect, test } from 'vitest';
import { engines, play } from '../rig.js';

test('non-ASCII text and CRLF keep their lines', async () => {
  const { faults, actor } = await play(engines[2], '// é😀\r\nconst s = `ü\r\n\u2028`; move(1)\r\ns.x.y');
  expect(faults).toEqual([{ actor: 'a', file: 'main.js', line: 4, message: expect.stringMatching(/TypeError/) }]);
  expect(actor.state).toBe('failed');
});

test('a command defined after the script was compiled still waits', async () => {
  const { texts } = await play(engines[2], 'function f() { return late() } wait(1); print(f())', {
    before: ({ stage }) =>
      stage.on('command', ({ name }) => name === 'wait' && stage.define('late', { run: async () => 5 })),
  });
  expect(texts).toEqual(['5']);
});

// A top level with no `await` of its own is driven as a generator, and must behave as the other kind does.
test.for(['', 'await null;'])('results, errors and modules cross a top level that starts with "%s"', async (start) => {
  const source = `${start} print(move(1), loot(2), loot("oak").gold);
    try { boom(); } catch (error) { print(error.message); } finally { turn(90); }
    import("slow.js").then(({ at }) => print(at > 1));
    wait(2);
    boom();`;
  const options = {
    modules: { 'slow.js': `${start} wait(1); export const at = time();` },
    before({ stage }) {
      stage.define('loot', { params: { what: 'any' }, run: (_, { what }) => (what === 2 ? 4 : { gold: 3 }) });
      stage.define('boom', { run: () => Promise.reject(new Error('no')) });
    },
  };
  const { texts, faults } = await play(engines[2], source, options);
  expect(texts).toEqual(['true 4 3', 'boom: no', 'true']);
  expect(faults).toMatchObject([{ line: 5, message: 'boom: no' }]);
});
