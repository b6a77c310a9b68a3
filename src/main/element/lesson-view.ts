import type { Script } from '../../shared/actor-spec.ts';
import type { Stroke } from '../../shared/strokes.ts';
import { button, h, setText } from '../code/element.ts';
import type { Exercise, Verdict, WorldVerdict } from '../exercise/index.ts';
import css from './lesson.css?inline';
import { sketch } from './sketch.ts';
import type { View } from './view.ts';
import type { Say } from './words.ts';

export type Language = Script['language'];

const LANGUAGES: Record<Language, string> = { lua: 'Lua', js: 'JavaScript', ts: 'TypeScript' };

export interface LessonControls {
  showWorld(index: number): void;
  setLanguage(language: Language): void;
  playByHand(): void;
}

/** A teacher's text. What stands between backticks is code, and nothing else is markup. */
const prose = (text: string): (Node | string)[] =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? h('code', {}, part) : part));

/** What an exercise adds to the player: the task and its hints, the worlds with their marks, and the verdict. */
export class LessonView {
  private readonly verdict = h('p', { class: 'verdict', part: 'verdict', 'aria-live': 'polite' });
  /** Holds the goal, or a failed drawing over it. They share a place, so that the editor does not move as typing begins. */
  private readonly picture = h('div');
  private goal: HTMLElement[] = [];
  private readonly language = h('select');
  private readonly worlds: HTMLElement[];
  private readonly names: string[];

  constructor(
    private readonly view: View,
    exercise: Exercise,
    languages: readonly Language[],
    controls: LessonControls,
    private readonly say: Say,
  ) {
    view.addStyles(css);
    const { title, task, hints, worlds } = exercise;
    const top = h('div', { class: 'task', part: 'task' });
    if (title) top.append(h('h2', {}, title));
    if (task) top.append(h('p', {}, ...prose(task)));
    top.append(this.picture);
    if (hints.length) top.append(...this.hints(hints));
    view.top.replaceChildren(top);

    this.language.setAttribute('aria-label', say('Language'));
    this.language.append(...languages.map((language) => new Option(LANGUAGES[language], language)));
    this.language.addEventListener('change', () => controls.setLanguage(this.language.value as Language));
    view.tools.replaceChildren(...(languages.length > 1 ? [this.language] : []));
    if (worlds.some(({ answers, keys }) => answers.length || keys.length)) {
      const tip = say('Run with your own keys and answers, unmarked');
      view.tools.append(button(say('Play it yourself'), () => controls.playByHand(), { title: tip }));
    }

    this.names = worlds.map(
      ({ name, hidden }, index) =>
        name ?? say(hidden ? 'Hidden world {number}' : 'World {number}', { number: index + 1 }),
    );
    this.worlds = worlds.map(({ hidden }, index) =>
      hidden
        ? h('span', { class: 'world', role: 'img' }, this.names[index])
        : button(this.names[index], () => controls.showWorld(index), { class: 'world' }),
    );
    const list = h(
      'div',
      { class: 'worlds', part: 'worlds', role: 'group', 'aria-label': say('Worlds') },
      ...this.worlds,
    );
    view.results.replaceChildren(h('div', { class: 'results' }, list, this.verdict));
    this.clear();
  }

  select(world: number, language: Language): void {
    this.language.value = language;
    for (const [index, element] of this.worlds.entries())
      if (element.localName === 'button') element.setAttribute('aria-pressed', String(index === world));
  }

  mark(index: number, verdict: WorldVerdict | undefined): void {
    const mark = !verdict ? 'not tried' : verdict.passed ? 'passed' : 'failed';
    const element = this.worlds[index];
    element.dataset.mark = mark;
    element.title = verdict?.message ?? '';
    element.setAttribute('aria-label', this.say(`{world}: ${mark}`, { world: this.names[index] }));
  }

  /** A failure is told with its world's name, unless all the worlds have the same one. */
  showVerdict({ passed, message, worlds }: Verdict, reveal: boolean): void {
    const isEverywhere = passed || worlds.every((world) => !world.passed && world.message === message);
    const world = this.names[worlds.findIndex((each) => !each.passed)];
    setText(this.verdict, isEverywhere ? message : this.say('{world}: {message}', { world, message }));
    this.verdict.dataset.mark = passed ? 'passed' : 'failed';
    if (reveal) this.verdict.scrollIntoView({ block: 'nearest' });
  }

  showGoal(goal: readonly Stroke[]): void {
    this.goal = goal.length ? [sketch(this.say('What to draw'), goal)] : [];
    this.picture.replaceChildren(...this.goal);
  }

  compare(drawing: readonly Stroke[], goal: readonly Stroke[]): void {
    this.picture.replaceChildren(sketch(this.say('Your drawing, over what to draw'), drawing, goal));
  }

  clear(): void {
    this.picture.replaceChildren(...this.goal);
    setText(this.verdict, '');
    delete this.verdict.dataset.mark;
    for (const index of this.worlds.keys()) this.mark(index, undefined);
  }

  dispose(): void {
    for (const place of [this.view.top, this.view.tools, this.view.results]) place.replaceChildren();
  }

  private hints(hints: readonly string[]): HTMLElement[] {
    const shown = h('ol', { class: 'hints', part: 'hints', 'aria-live': 'polite', tabindex: '-1' });
    const label = (): string =>
      this.say('Hint {number} of {count}', { number: shown.children.length + 1, count: hints.length });
    const next = button(label(), () => {
      shown.append(h('li', {}, ...prose(hints[shown.children.length])));
      if (shown.children.length < hints.length) return setText(next, label());
      // The button is about to go, and would take the keyboard's focus with it.
      shown.focus({ preventScroll: true });
      next.remove();
    });
    return [shown, next];
  }
}
