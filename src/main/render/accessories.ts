import type { Stage, StageEvents } from '../index.ts';
import type { Palette } from './canvas/palette.ts';
import type { StageInput } from './keyboard.ts';
import { OnDemand } from './on-demand.ts';

/** A sound that is this many seconds of stage time old is not played, as when a recording is wound forward. */
const STALE = 0.5;
const MOST_SOUNDS_A_FRAME = 16;

/** Gathers a stage's sounds. Returns the function to call on each frame, which plays them if `isWanted`, and says whether the mute button shows. */
export function connectSound(
  canvas: HTMLCanvasElement,
  stage: Stage,
  redraw: () => void,
  signal: AbortSignal,
): (isWanted: boolean) => boolean {
  const speaker = new OnDemand(
    'plays sounds',
    async () => new (await import('./sound/speaker.ts')).Speaker(canvas, stage, signal),
    redraw,
  );
  /** By name, since a crowd that makes one sound at once is heard once. */
  const heard = new Map<string, StageEvents['sound']>();
  // The mute button should be there before the first sound is.
  let isUsed = stage.scriptTexts.some((text) => /\bplay(Sound|Note)\b/.test(text));
  const stopListening = stage.on('sound', (sound) => {
    isUsed = true;
    heard.set(sound.name, sound);
    if (heard.size > MOST_SOUNDS_A_FRAME) heard.delete(heard.keys().next().value!);
  });
  signal.addEventListener('abort', stopListening);
  return (isWanted) => {
    const part = isUsed && isWanted ? speaker.need() : speaker.part;
    const oldest = stage.time - STALE * Math.max(1, stage.timeScale);
    part?.play(isWanted ? [...heard.values()].filter(({ time }) => time >= oldest) : []);
    if (part || !isWanted) heard.clear();
    return !!part;
  };
}

/** Returns the function to call on each frame, which shows a pad on a touch screen once the scene uses keys. */
export function connectPad(
  canvas: HTMLCanvasElement,
  stage: Stage,
  input: StageInput,
  redraw: () => void,
  signal: AbortSignal,
): (palette: Palette) => void {
  const pad = new OnDemand(
    'shows the touch pad',
    async () => new (await import('./overlay/touch-pad.ts')).TouchPad(canvas, stage, input, signal),
    redraw,
  );
  // A laptop with a touch screen gets the pad when it is touched.
  let isTouched = matchMedia('(pointer: coarse)').matches;
  canvas.addEventListener('pointerdown', ({ pointerType }) => (isTouched ||= pointerType === 'touch'), { signal });
  return (palette) => {
    const usesKeys = !!stage.controlled || stage.heeded.size > Number(stage.heeded.has('pointer'));
    if (isTouched && (usesKeys || pad.part)) pad.need()?.show(palette);
  };
}
