// The stress page's drawing alone: a crowd in mid-move, on a stage that stands still.
import { CrowdView } from '/crowd-view.js';
import { Stage } from '/dist/index.js';
import { workloads } from '/workloads.js';
import { playFrames } from './frames.js';

export async function draw({ count, seconds }) {
  const { side, specOf } = workloads.patrol.plan(count, 'lua');
  const stage = new Stage();
  stage.spawnMany(count, specOf);
  await stage.advance(1);
  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.style.cssText = 'width: 700px; height: 400px';
  const view = await CrowdView.open(canvas);
  view.show(stage, side);
  return playFrames(
    { seconds },
    () => view.draw(),
    () => 0,
  );
}
