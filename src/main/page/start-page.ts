// The script of an exported page. It is bundled with the whole player, and reads the rest from the page.
import { StagecuePlayer } from '../element/index.ts';

const { attributes, source } = JSON.parse(document.getElementById('stagecue-content')!.textContent) as {
  attributes: Record<string, string>;
  source: object;
};
const player = new StagecuePlayer();
const isExercise = 'worlds' in source;
for (const [name, value] of Object.entries(attributes)) player.setAttribute(name, value);
player.setAttribute(
  isExercise ? 'exercise' : 'src',
  `data:application/json,${encodeURIComponent(JSON.stringify(source))}`,
);
// The page holds nothing else that could want the keys.
if (!isExercise)
  player.addEventListener('ready', () => player.shadowRoot!.querySelector('canvas')!.focus({ preventScroll: true }));
document.querySelector('main')!.append(player);
