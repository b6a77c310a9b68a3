// The gallery's adventure, played to its end by the pointer, and the guide that quotes it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Stage } from 'stagecue';
import { expect, test } from 'vitest';
import { watch } from '../rig.js';
import { root } from './folder.js';

const read = (path) => readFileSync(join(root, path), 'utf8');

test('the bell is brought home', async () => {
  // It is packed first, which must take in the second map and its scripts.
  const rig = watch(await Stage.load(await Stage.pack(join(root, 'examples/adventure/scene.json'))));
  const { stage } = rig;
  const hero = stage.find('hero');
  const { props } = hero;
  const click = ({ x, y }) => ['down', 'up'].forEach((kind) => stage.pointer({ kind, x, y }));
  const chasers = new Set();
  stage.on('say', ({ actor, text }) => text === 'Halt!' && chasers.add(actor));

  /** Clicks on a goal until `done`, and shoots at any guard who has given chase. */
  async function go(goal, done) {
    for (let turn = 0; !done(); turn++) {
      expect(turn).toBeLessThan(200);
      const foe = [...chasers].find(({ removed, x, y }) => !removed && Math.hypot(x - hero.x, y - hero.y) < 40);
      click(foe && props.arrows ? foe : goal);
      await stage.advance(0.3);
    }
  }

  await stage.advance(0.1);
  for (const coin of stage.actors.filter(({ sprite }) => sprite === 'tile:14')) await go(coin, () => coin.removed);
  expect(props.coins).toBe(4);
  const trader = stage.find('trader');
  while (props.coins) {
    await go(trader, () => trader.speech?.choices);
    trader.speech.answer('Buy');
    await stage.advance(3);
  }
  expect(props.arrows).toBe(16);

  await go(stage.find('elder'), () => stage.find('elder').speech);
  expect(stage.level.tiles[7 * 24 + 13]).toBe(1);
  // The hero does not heed clicks until the cut scene is over.
  await go({ x: 24, y: 200 }, () => props.gateIsOpen);
  expect([hero.x, hero.y]).toEqual([184, 120]);

  await go(stage.find('cave mouth'), () => stage.find('bell'));
  const guard = stage.find('guard');
  await go({ x: 136, y: 56 }, () => guard.removed);
  await go(stage.find('bell'), () => props.hasBell);
  expect([chasers.has(guard), props.arrows < 15]).toEqual([true, true]);
  await go(stage.find('stairs'), () => stage.find('elder'));
  await go(stage.find('elder'), () => props.quest === 'Done!');
  expect(rig.warnings).toEqual([]);
});

test("the guide's samples are the adventure's scripts", () => {
  const samples = [...read('docs/games.md').matchAll(/^```\w+ (adventure\/\S+)\n([^]*?)^```/gm)];
  expect(samples.length).toBeGreaterThan(5);
  for (const [, file, code] of samples) expect(read(`examples/${file}`)).toContain(code.trim());
});
