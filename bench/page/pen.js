// A spiral that is drawn within `instantly`: how long it takes to appear, and what a frame costs once it has.
import { Stage } from '/dist/index.js';
import { Renderer } from '/dist/render.js';
import { playFrames } from './frames.js';

export async function draw({ segments, language, seconds }) {
  const body = 'move(4); turn(i * 0.0137);';
  const source = {
    lua: `penDown() instantly(function() for i = 1, ${segments} do ${body} end end)`,
    js: `penDown(); instantly(() => { for (let i = 1; i <= ${segments}; i++) { ${body} } });`,
  }[language];
  const stage = new Stage();
  stage.spawn({ script: { language, source: 'wait(0)' } });
  await stage.advance(0.1);
  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.style.cssText = 'width: 700px; height: 400px';
  const renderer = new Renderer(canvas, stage);
  const began = performance.now();
  const turtle = stage.spawn({ script: { language, source } });
  stage.start();
  renderer.start();
  while (turtle.state !== 'done') {
    if (turtle.state === 'failed') throw new Error('the script failed');
    await new Promise(requestAnimationFrame);
  }
  const appearMs = performance.now() - began;
  renderer.stop();
  const frames = await playFrames(
    { seconds },
    () => renderer.draw(),
    () => 0,
  );
  return { ...frames, appearMs };
}
