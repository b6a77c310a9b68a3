// One HTML file that holds the player, the engines that a scene may need, and the scene.
import { printable } from '../../shared/printable.ts';
import type { ExerciseFile } from '../exercise/index.ts';
import type { Scene } from '../index.ts';

export interface PageOptions {
  readonly title: string;
  /** The stage's `limits.descendants`. An exercise has its own limits. */
  readonly descendants?: number;
}

const workerTexts = {
  lua53: () => import('virtual:worker/lua53'),
  lua54: () => import('virtual:worker/lua54'),
  js: () => import('virtual:worker/js'),
  licences: () => import('virtual:worker/licences'),
  journal: () => import('virtual:worker/journal'),
  typescript: () => import('virtual:worker/typescript'),
};

const STYLE = `:root { color-scheme: light dark; background: light-dark(#eef1f6, #0c0f17); }
body { margin: 0; }
main { max-width: 1400px; margin: auto; padding: 12px; }
stagecue-player[src] { --stagecue-height: max(260px, 100vh - 190px); }`;

/** A script can spawn one in another language, so an engine is left out only if nothing spells its name. */
function workersFor(source: Scene | ExerciseFile): (keyof typeof workerTexts)[] {
  const text = JSON.stringify(source, (_, value: unknown) =>
    typeof value === 'string' && /^data:(image|audio)\//.test(value) ? '' : value,
  );
  const worlds = 'worlds' in source ? source.worlds.map((world) => (world as { scene: Scene }).scene) : [source];
  const versions = new Set(worlds.map(({ lua }) => source.lua ?? lua ?? '5.3'));
  const hasTypes = /\bm?ts\b/i.test(text);
  return [
    'licences',
    ...[...versions].map((version) => (version === '5.4' ? 'lua54' : 'lua53')),
    ...(hasTypes || /\bm?js\b/i.test(text) ? (['js'] as const) : []),
    ...(worlds.some(({ resumable }) => resumable) ? (['journal'] as const) : []),
    ...(hasTypes ? (['typescript'] as const) : []),
  ];
}

const escapeHtml = (text: string): string => printable(text).replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** As JSON with no `<`, a text cannot end its element, whatever it holds. */
const dataBlock = (id: string, value: unknown): string =>
  `<script type="application/json" id="stagecue-${id}">${printable(JSON.stringify(value).replaceAll('<', '\\u003c'))}</script>`;

/** `source` holds all its files, and an exercise holds its worlds in place. A scene starts playing when the page opens. */
export async function writePage(source: Scene | ExerciseFile, { title, descendants }: PageOptions): Promise<string> {
  const attributes =
    'worlds' in source
      ? {}
      : { autoplay: '', ...(descendants !== undefined && { 'max-descendants': String(descendants) }) };
  const workers = workersFor(source).map(async (name) => dataBlock(name, (await workerTexts[name]()).default));
  const { default: player } = await import('virtual:page-player');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="stagecue">
<title>${escapeHtml(title)}</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
<main><noscript>This page needs JavaScript.</noscript></main>
${[dataBlock('content', { attributes, source }), ...(await Promise.all(workers)), dataBlock('player', player)].join('\n')}
<script>
const text = JSON.parse(document.getElementById('stagecue-player').textContent);
document.head.append(Object.assign(document.createElement('script'), { type: 'module', text }));
</script>
</html>
`;
}
