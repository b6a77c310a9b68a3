import { Console } from '../code/console.ts';
import { h } from '../code/element.ts';
import { Stage } from '../index.ts';
import { Renderer } from '../render/index.ts';
import { type Example, gallery } from './gallery.ts';
import { ScriptCard } from './script-card.ts';

const select = <T extends HTMLElement>(selector: string): T => document.querySelector<T>(selector)!;
const log = new Console();
const links = gallery.map(({ id, title }) => h('a', { href: `#${id}` }, title));
select('nav').append(...links);
select('#stage').append(log.element);

/** Plays an example until `signal` aborts. */
async function play(example: Example, signal: AbortSignal): Promise<void> {
  const stage = await Stage.load(`${example.id}/scene.json`);
  if (signal.aborted) return stage.dispose();
  const renderer = new Renderer(select('canvas'), stage, example.drawing);
  const cards = stage.actors.flatMap((actor) => actor.scripts.map((_, index) => new ScriptCard(actor, index)));
  select('#scripts').append(...cards.map(({ element }) => element));
  log.listen(stage);
  stage.on('command', ({ by, file, line }) => {
    const card = cards.find((each) => each.actor === by && each.file === file);
    if (card) card.line = line;
  });
  stage.on('fault', (fault) =>
    cards.find(({ actor, file }) => actor === fault.actor && file === fault.file)?.showFault(fault),
  );
  // For trying the host API from the browser's console.
  Object.assign(globalThis, { stage });
  stage.start();

  let frame = requestAnimationFrame(function draw() {
    frame = requestAnimationFrame(draw);
    renderer.draw();
    for (const card of cards) card.refresh();
  });
  signal.addEventListener('abort', () => {
    cancelAnimationFrame(frame);
    for (const part of [renderer, ...cards]) part.dispose();
    void stage.dispose();
  });
}

let playing: AbortController | undefined;

function route(): void {
  const example = gallery.find(({ id }) => `#${id}` === location.hash) ?? gallery[0];
  links.forEach((link, index) => (link.ariaCurrent = gallery[index] === example ? 'page' : null));
  select('#hint').textContent = example.hint;
  playing?.abort();
  playing = new AbortController();
  log.clear();
  play(example, playing.signal).catch((error: Error) => log.add(example.id, error.message, true));
}

addEventListener('hashchange', route);
route();
