import type { EffectName } from '../../../shared/sounds.ts';

/** A wave that slides from one pitch to another, in hertz, as it fades. */
type Tone = readonly [wave: keyof typeof waves, from: number, to: number, seconds: number];

/** Each gives the height of a wave after so many cycles. */
const waves = {
  sine: (cycles: number): number => Math.sin(cycles * 2 * Math.PI),
  square: (cycles: number): number => (cycles % 1 < 0.5 ? 0.45 : -0.45),
  triangle: (cycles: number): number => 1 - 4 * Math.abs(((cycles + 0.25) % 1) - 0.5),
  noise: (cycles: number): number => (Math.sin(Math.floor(cycles) * 78.233) * 43758.5453) % 1,
};

/** The tones of each effect, one after another. */
// prettier-ignore
const effects: Record<EffectName, readonly Tone[]> = {
  beep: [['sine', 880, 880, 0.18]],
  click: [['noise', 9000, 4000, 0.03]],
  coin: [['square', 880, 880, 0.06], ['square', 1397, 1397, 0.24]],
  explode: [['noise', 2600, 120, 0.7]],
  hit: [['noise', 3500, 1200, 0.05], ['square', 170, 60, 0.14]],
  jump: [['square', 240, 720, 0.2]],
  lose: [['triangle', 370, 370, 0.2], ['triangle', 311, 311, 0.2], ['triangle', 262, 175, 0.55]],
  pop: [['sine', 320, 1100, 0.08]],
  shoot: [['square', 1400, 180, 0.16]],
  win: [['square', 523, 523, 0.1], ['square', 659, 659, 0.1], ['square', 784, 784, 0.1], ['square', 1047, 1047, 0.45]],
};

/** A tone swells for this many seconds, since a sudden start clicks. */
const ATTACK = 0.004;

export function synthesise(name: EffectName, context: BaseAudioContext): AudioBuffer {
  const { sampleRate } = context;
  const samples = effects[name].flatMap(([wave, from, to, seconds]) => {
    let cycles = 0;
    return Array.from({ length: Math.round(seconds * sampleRate) }, (_, at) => {
      const progress = at / sampleRate / seconds;
      cycles += (from * (to / from) ** progress) / sampleRate;
      return 0.35 * waves[wave](cycles) * Math.min(1, at / sampleRate / ATTACK) * (1 - progress);
    });
  });
  const buffer = context.createBuffer(1, samples.length, sampleRate);
  buffer.getChannelData(0).set(samples);
  return buffer;
}
