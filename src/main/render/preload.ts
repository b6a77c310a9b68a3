/** The parts of the renderer that load on demand, each with the words by which a script comes to need it. */
const parts: [RegExp, () => Promise<unknown>][] = [
  [/\bask(Text|Number)\b/, () => import('./overlay/answer-box.ts')],
  [/\b(say|ask)/, () => import('./overlay/speech-panel.ts')],
  [/\bplay(Sound|Note)\b/, () => import('./sound/speaker.ts')],
  [/\b(pen[A-Z]|beginFill)/, () => import('./drawing/drawing-layer.ts')],
  [/\bshowValue\b/, () => import('./values.ts')],
  [/Field\b/, () => import('./field-painter.ts')],
  [/\b(key|isDown|control)/, () => import('./overlay/touch-pad.ts')],
];

/** Downloads the parts that these scripts may need, or with no texts, all of them. */
export function preloadRenderer(texts: readonly string[] | undefined): Promise<unknown> {
  const needed = parts.filter(([words]) => texts?.some((text) => words.test(text)) ?? true);
  return Promise.allSettled(needed.map(([, load]) => load()));
}
