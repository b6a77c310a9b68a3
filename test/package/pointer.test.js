// `toWorld` under the styles that a page may put on a canvas and its ancestors, in both browsers.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findFirefox } from '../../scripts/browser.js';
import { openPage } from '../../scripts/plain-page.js';
import { root } from './folder.js';

const STYLES = [
  ['', ''],
  ['transform: scale(0.5)', ''],
  ['transform: rotate(30deg) skewX(20deg)', ''],
  ['transform: perspective(500px) rotateY(40deg)', ''],
  ['scale: -1 2', 'rotate: 90deg'],
  ['zoom: 1.5', ''],
  ['transform: scale(1.5)', 'border: solid; border-width: 5px 0 0 20px; padding: 30px 0 0 10px'],
];

/** Lays a mark over the canvas, a quarter across and three quarters down its picture, and asks what is under it. */
const PAGE = `import { Stage } from '/dist/index.js';
  import { Renderer } from '/dist/render.js';
  export function locate([outer, own]) {
    const box = 'position: absolute; left: 0; top: 0; width: 400px; height: 200px;' + own;
    document.body.innerHTML = '<div style="position: relative; margin: 100px; width: 400px; height: 200px;' + outer + '">' +
      '<canvas style="' + box + '"></canvas>' +
      '<div style="' + box + '"><div style="position: relative; left: 100px; top: 150px; width: 0; height: 0"></div></div></div>';
    const canvas = document.querySelector('canvas');
    const renderer = new Renderer(canvas, new Stage());
    Object.assign(renderer.camera, { fit: false, x: 1000, y: 2000, zoom: 2 });
    renderer.draw();
    const { left, top } = document.querySelector('div div div').getBoundingClientRect();
    const { x, y } = renderer.toWorld({ clientX: left, clientY: top });
    return [x - (1000 - canvas.clientWidth / 8), y - (2000 + canvas.clientHeight / 8)];
  }`;

test.for(['Chromium', 'Firefox'])('a point is found in %s', { timeout: 240_000 }, async (name, { onTestFinished }) => {
  const firefox = name === 'Firefox' ? findFirefox() : undefined;
  if (name === 'Firefox' && !firefox) throw new Error('No Firefox was found. Install it, or set FIREFOX to its path.');
  const page = await openPage({ '/dist/': join(root, 'dist'), '/locate.js': PAGE }, { firefox });
  onTestFinished(() => page.close());
  for (const styles of STYLES) {
    const miss = await page.call('/locate.js', 'locate', styles);
    expect.soft(Math.hypot(...miss), styles.join(' / ')).toBeLessThan(1);
  }
});
