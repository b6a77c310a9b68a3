import { bytesOfDataUrl } from '../../../shared/data-url.ts';
import type { EffectName } from '../../../shared/sounds.ts';
import { messageOf } from '../../../shared/values/mistake.ts';
import type { Stage, StageEvents } from '../../index.ts';
import { synthesise } from './effects.ts';
import { MuteButton } from './mute-button.ts';

type Sound = StageEvents['sound'];

const MOST_VOICES = 24;
/** A script may make up paths without end, and this many are fetched. */
const MOST_BUFFERS = 500;
/** Seconds over which a voice is faded, since a sudden stop clicks. */
const FADE = 0.02;

/**
 * Plays a stage's sounds. A browser allows none until the visitor has pressed something, and those that
 * come before then are dropped. The choice to mute is kept on the canvas, so it outlives a stage.
 */
export class Speaker {
  readonly #canvas: HTMLCanvasElement;
  readonly #stage: Stage;
  readonly #button: MuteButton;
  readonly #buffers = new Map<string, Promise<AudioBuffer | undefined>>();
  /** The function that stops each voice, oldest first. */
  readonly #voices = new Set<() => void>();
  #output: AudioNode | undefined;
  #wasPaused = false;

  constructor(canvas: HTMLCanvasElement, stage: Stage, signal: AbortSignal) {
    [this.#canvas, this.#stage] = [canvas, stage];
    this.#button = new MuteButton(canvas, () => {
      if (canvas.toggleAttribute('data-muted')) this.#silence();
      else this.#wake();
      this.#button.show(this.#isMuted);
    });
    if (signal.aborted) return;
    // Safari starts sound only inside the handler of such an event.
    for (const type of ['pointerup', 'keydown'])
      canvas.ownerDocument.addEventListener(type, () => this.#wake(), { signal, capture: true });
    signal.addEventListener('abort', () => {
      this.#button.close();
      void (this.#output?.context as AudioContext | undefined)?.close();
    });
  }

  get #isMuted(): boolean {
    return this.#canvas.hasAttribute('data-muted');
  }

  /** Call it on each frame, with the sounds since the last. */
  play(sounds: Iterable<Sound>): void {
    const { paused } = this.#stage;
    if (paused && !this.#wasPaused) this.#silence();
    this.#wasPaused = paused;
    this.#button.show(this.#isMuted);
    for (const sound of sounds) {
      if (!this.#output) this.#wake();
      if (!this.#output || this.#isMuted) return;
      if (sound.frequency) this.#playNote(sound, this.#output);
      else void this.#playBuffer(sound, this.#output);
    }
  }

  #wake(): void {
    if (this.#isMuted || navigator.userActivation?.hasBeenActive === false) return;
    if (!this.#output) {
      const context = new AudioContext();
      // Many sounds at once would otherwise clip.
      (this.#output = context.createDynamicsCompressor()).connect(context.destination);
    }
    const context = this.#output.context as AudioContext;
    if (context.state === 'running') return;
    // What was started while the browser held sound back must not all come at once.
    this.#silence();
    void context.resume();
  }

  #silence(): void {
    for (const stop of this.#voices) stop();
  }

  #playNote({ frequency, seconds = 0, signal }: Sound, output: AudioNode): void {
    const { context } = output;
    if (signal?.aborted || !seconds) return;
    const source = new OscillatorNode(context, { type: 'triangle', frequency });
    const envelope = new GainNode(context, { gain: 0 });
    const [start, length] = [context.currentTime, Math.min(3600, seconds / (this.#stage.timeScale || 1))];
    const edge = Math.min(FADE, length / 3);
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.35, start + edge);
    envelope.gain.linearRampToValueAtTime(0.2, start + length - edge).linearRampToValueAtTime(0, start + length);
    const stop = this.#start(source, source.connect(envelope), 1, output);
    source.stop(start + length);
    signal?.addEventListener('abort', stop);
  }

  async #playBuffer({ name, url, volume }: Sound, output: AudioNode): Promise<void> {
    const { context } = output;
    if (!this.#buffers.has(name) && this.#buffers.size < MOST_BUFFERS)
      this.#buffers.set(
        name,
        url ? load(name, url, context) : Promise.resolve(synthesise(name as EffectName, context)),
      );
    const buffer = await this.#buffers.get(name);
    if (!buffer || this.#isMuted || context.state === 'closed') return;
    const source = new AudioBufferSourceNode(context, { buffer });
    this.#start(source, source, volume, output);
  }

  #start(source: AudioScheduledSourceNode, last: AudioNode, volume: number, output: AudioNode): () => void {
    const { context } = output;
    const level = new GainNode(context, { gain: volume });
    const stop = (): void => {
      if (!this.#voices.delete(stop)) return;
      level.gain.setTargetAtTime(0, context.currentTime, FADE / 4);
      source.stop(context.state === 'running' ? context.currentTime + FADE : 0);
    };
    // The newest gives way, since the oldest is often music.
    if (this.#voices.size >= MOST_VOICES) [...this.#voices].at(-1)!();
    this.#voices.add(stop);
    source.addEventListener('ended', () => (this.#voices.delete(stop), level.disconnect()));
    last.connect(level).connect(output);
    source.start();
    return stop;
  }
}

async function load(name: string, url: string, context: BaseAudioContext): Promise<AudioBuffer | undefined> {
  try {
    if (url.startsWith('data:')) return await context.decodeAudioData(bytesOfDataUrl(url).buffer);
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} gave ${response.status}`);
    return await context.decodeAudioData(await response.arrayBuffer());
  } catch (error) {
    console.warn('%s', `stagecue: the sound "${name}" could not be played: ${messageOf(error)}`);
    return undefined;
  }
}
