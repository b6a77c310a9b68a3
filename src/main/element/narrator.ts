import type { Actor, Stage } from '../index.ts';
import type { Say } from './words.ts';

/** A screen reader needs about this long for one report. */
const REPORT_EVERY_MS = 3000;
const MOST_TOLD = 4;
/** In a crowd, only the oldest are followed. */
const MOST_FOLLOWED = 50;
const DIRECTIONS = ['right', 'down', 'left', 'up'] as const;

/** Puts into words what has changed on a stage since it last spoke, for those who cannot see it. */
export class Narrator {
  private told = new Map<Actor, string>();
  private news: string[] = [];
  /** Where each actor stood when its latest command, a step, began. */
  private readonly steps = new Map<Actor, { x: number; y: number }>();
  private strokes = 0;
  private reportedAt = 0;

  constructor(
    private readonly stage: Stage,
    private readonly say: Say,
    private readonly speak: (text: string) => void,
  ) {
    const onSpeech = ({ actor, text }: { actor: Actor; text: string }): void => {
      this.add(say('{actor}: {text}', { actor: actor.name, text }));
      speak(this.news.join(' '));
      this.news = [];
    };
    stage.on('say', onSpeech);
    stage.on('ask', onSpeech);
    if (stage.actors.length > MOST_FOLLOWED) return;
    stage.on('command', ({ actor, name }) => {
      if (!this.told.has(actor)) return;
      this.endStep(actor);
      if (name === 'step') this.steps.set(actor, { x: actor.x, y: actor.y });
    });
  }

  /** The stage as it stands. Later reports tell of changes from this. */
  describe(): string {
    this.told = this.survey();
    return [...this.told.values()].slice(0, 2 * MOST_TOLD).join(' ');
  }

  /** Call it on each frame of a run. */
  follow(): void {
    if (performance.now() - this.reportedAt > REPORT_EVERY_MS) this.report();
  }

  report(isFinal = false): void {
    const { say } = this;
    this.reportedAt = performance.now();
    for (const actor of this.steps.keys()) if (isFinal || actor.activity === 'Idle') this.endStep(actor);
    const now = this.survey();
    const changes = [
      ...[...now].filter(([actor, text]) => this.told.get(actor) !== text).map(([, text]) => text),
      ...[...this.told.keys()]
        .filter(({ removed }) => removed)
        .map(({ name }) => say('{actor} has gone.', { actor: name })),
    ];
    const lines = [...this.news, ...changes.slice(0, MOST_TOLD)];
    if (changes.length > MOST_TOLD)
      lines.push(say('Others have changed too: {count}.', { count: changes.length - MOST_TOLD }));
    if (isFinal) {
      const count = this.stage.drawing.reduce((sum, { points }) => sum + Math.max(1, points.length - 1), 0);
      if (count !== this.strokes) lines.push(say('Lines drawn: {count}.', { count: (this.strokes = count) }));
    }
    [this.told, this.news] = [now, []];
    if (lines.length) this.speak(lines.join(' '));
  }

  private add(text: string): void {
    if (!this.news.includes(text) && this.news.length < MOST_TOLD) this.news.push(text);
  }

  private endStep(actor: Actor): void {
    const from = this.steps.get(actor);
    this.steps.delete(actor);
    if (from?.x === actor.x && from.y === actor.y) this.add(this.say('{actor} is blocked.', { actor: actor.name }));
  }

  private survey(): Map<Actor, string> {
    const { say } = this;
    const { actors, level } = this.stage;
    const whereabouts = ({ name: actor, x, y, heading }: Actor): string => {
      const degrees = Math.round(heading) % 360;
      const direction = degrees % 90 ? say('{degrees} degrees', { degrees }) : say(DIRECTIONS[degrees / 90]);
      if (!level)
        return say('{actor} is at {x}, {y}, facing {direction}.', {
          actor,
          x: Math.round(x),
          y: Math.round(y),
          direction,
        });
      const [column, row] = [Math.floor(x / level.tileWidth), Math.floor(y / level.tileHeight)];
      return say('{actor} is at column {column}, row {row}, facing {direction}.', { actor, column, row, direction });
    };
    const seen = actors.slice(0, MOST_FOLLOWED).filter(({ visible, sprite }) => visible && sprite !== 'none');
    return new Map(seen.map((actor) => [actor, whereabouts(actor)]));
  }
}
