import { withValue } from '../../shared/model-spec.ts';
import type { Stage, StageOptions } from '../index.ts';
import type { ModelPanel } from '../model-panel/index.ts';
import type { Say } from './words.ts';

/** The player's sliders and charts. What a viewer has chosen outlasts a stage, so that Reset runs with it. */
export class ModelControls {
  /** A slider has moved before the first tick, but after the setup script read it. */
  isStale = false;
  private readonly chosen = new Map<string, number>();
  private panel: ModelPanel | undefined;
  private stage: Stage | undefined;
  private beganAt = 0;

  constructor(
    private readonly slot: HTMLElement,
    private readonly say: Say,
  ) {}

  /** The options for the next stage. */
  over(options: StageOptions): StageOptions {
    this.isStale = false;
    const parameters = new Map(Object.entries(options.parameters ?? {}));
    for (const [name, value] of this.chosen) {
      const given = parameters.get(name);
      parameters.set(name, typeof given === 'object' ? withValue(given, value) : value);
    }
    return this.chosen.size ? { ...options, parameters: Object.fromEntries(parameters) } : options;
  }

  /** The panel's code is fetched only for a stage that has parameters, or `mayPlot`. */
  async show(stage: Stage, mayPlot: boolean, signal: AbortSignal): Promise<void> {
    if (!this.panel && (mayPlot || Object.keys(stage.parameters).length)) {
      const { ModelPanel } = await import('../model-panel/index.ts');
      signal.throwIfAborted();
      this.panel = new ModelPanel((name, value) => this.choose(name, value), this.say);
      this.slot.replaceChildren(this.panel.element);
    }
    [this.stage, this.beganAt] = [stage, stage.time];
    signal.addEventListener('abort', () => (this.stage = undefined));
    for (const [name, value] of this.chosen) stage.setParameter(name, value);
    this.panel?.show(stage);
  }

  draw(): void {
    this.panel?.draw();
  }

  /** For another scene, which may have other parameters. */
  forget(): void {
    this.chosen.clear();
    this.panel = undefined;
    this.slot.replaceChildren();
  }

  private choose(name: string, value: number): void {
    const { stage } = this;
    this.chosen.set(name, value);
    stage?.setParameter(name, value);
    if (!stage || stage.time === this.beganAt) this.isStale = true;
  }
}
