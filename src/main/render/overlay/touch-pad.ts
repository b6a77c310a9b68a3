import type { Stage } from '../../index.ts';
import { font, type Palette } from '../canvas/palette.ts';
import { styled } from './overlay.ts';

/** Each direction, with its letter of WASD, its sign, and its place in the cross. */
const DIRECTIONS = [
  ['up', 'w', '▲', '1 / 2'],
  ['left', 'a', '◀\uFE0E', '2 / 1'],
  ['down', 's', '▼', '2 / 2'],
  ['right', 'd', '▶\uFE0E', '2 / 3'],
];
const MOST_OTHER_KEYS = 12;
/** How long a screen reader's click holds a key, in milliseconds. */
const CLICK_HOLDS = 150;
/** A key's name, as a handler of `key` compares with it. */
const COMPARED = /(?:==|~=|!=|\bcase) ?["'`]([a-z\d]|space|enter|escape|shift|backspace)["'`]/g;
/** The members of ComputerCraft's `keys` whose names are not ours. */
const COMPUTER_KEYS = new Map([
  ...'zero one two three four five six seven eight nine'.split(' ').map((word, digit) => [word, `${digit}`] as const),
  ['leftShift', 'shift'],
  ['leftCtrl', 'control'],
  ['leftAlt', 'alt'],
]);
/** A key's name as a member of a table of keys, as in `keys.w`. */
const MEMBER = new RegExp(
  `\\bkeys\\.([a-z]|up|down|left|right|space|enter|escape|backspace|tab|delete|${[...COMPUTER_KEYS.keys()].join('|')})\\b`,
  'g',
);

const keysNamedIn = (text: string): string[] =>
  [...text.matchAll(COMPARED), ...text.matchAll(MEMBER)].map(([, key]) => COMPUTER_KEYS.get(key) ?? key);

const capital = (word: string): string => word[0].toUpperCase() + word.slice(1);

/** The arguments with which a keyboard would press the key that scripts know by this name. */
function keyboardKey(name: string): [key: string, code?: string] {
  if (DIRECTIONS.some(([direction]) => direction === name)) return [`Arrow${capital(name)}`, `Arrow${capital(name)}`];
  if (/^[a-z]$/.test(name)) return [name, `Key${name.toUpperCase()}`];
  return name === 'space' ? [' ', 'Space'] : [capital(name)];
}

/** Buttons under the canvas for the keys that a scene uses. Fingers may slide between them, and hold several. */
export class TouchPad {
  readonly #pad = styled(
    'div',
    'display: flex; justify-content: space-between; align-items: end; gap: 12px; padding: 8px; user-select: none; -webkit-user-select: none; -webkit-touch-callout: none',
  );
  readonly #cross = styled('div', 'display: grid; gap: 4px; flex: none; touch-action: none');
  readonly #others = styled(
    'div',
    'display: flex; flex-wrap: wrap; justify-content: end; gap: 6px; touch-action: none',
  );
  readonly #buttons = new Map<string, HTMLButtonElement>();
  /** The key under each finger that is down, if there is one. */
  readonly #fingers = new Map<number, string | undefined>();
  #held = new Set<string>();
  #builtFor = '';

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly stage: Stage,
    private readonly input: Pick<Stage, 'keyDown' | 'keyUp'>,
    signal: AbortSignal,
  ) {
    const pad = this.#pad;
    Object.assign(pad, { part: 'pad', role: 'group', ariaLabel: 'Keys' }).append(this.#cross, this.#others);
    pad.addEventListener('pointerdown', (event) => {
      event.preventDefault();
      if (event.isTrusted) pad.setPointerCapture(event.pointerId);
      this.#place(event.pointerId, this.#keyAt(event));
    });
    pad.addEventListener('pointermove', (event) => {
      if (this.#fingers.has(event.pointerId)) this.#place(event.pointerId, this.#keyAt(event));
    });
    for (const type of ['pointerup', 'pointercancel'] as const)
      pad.addEventListener(type, ({ pointerId }) => this.#lift(pointerId));
    pad.addEventListener('contextmenu', (event) => event.preventDefault());
    signal.addEventListener('abort', () => {
      for (const finger of this.#fingers.keys()) this.#lift(finger);
      pad.remove();
    });
  }

  /** Call it on each frame. A button stays once it has appeared, so that none moves under a finger for nothing. */
  show(palette: Palette): void {
    const { stage } = this;
    const state = `${stage.heeded.size} ${!!stage.controlled}`;
    if (state !== this.#builtFor) this.#addButtons();
    this.#builtFor = state;
    for (const [name, { style }] of this.#buttons)
      style.background = this.#held.has(name) ? palette.accent : palette.wall;
    if (!this.#pad.isConnected) this.canvas.after(this.#pad);
  }

  #addButtons(): void {
    const { heeded, controlled, scriptTexts } = this.stage;
    const read = [...heeded].flatMap((input) => /^key (?:key(?=.$))?(.+)/.exec(input)?.[1] ?? []);
    const compared = heeded.has('keys') ? scriptTexts.flatMap(keysNamedIn) : [];
    const keys = new Set([...read, ...compared]);
    const mentions = (key: string): boolean =>
      scriptTexts.some((text) => new RegExp(`["'\`]${key}["'\`]|\\b${key} ?[=:]`).test(text));
    // A handler that names no key takes any.
    const takesAny = heeded.has('keys') && !compared.length;
    for (const [direction, letter, sign, place] of DIRECTIONS) {
      const isArrow = controlled || takesAny || keys.has(direction) || (heeded.has('keys') && mentions(direction));
      const isLetter = keys.has(letter) && DIRECTIONS.filter(([, other]) => keys.has(other)).length > 1;
      if (isArrow || isLetter)
        this.#add(isArrow ? direction : letter, sign, capital(direction), this.#cross).style.gridArea = place;
      keys.delete(direction);
    }
    if (takesAny) keys.add('space');
    const inCross = (key: string): boolean =>
      DIRECTIONS.some(
        ([direction, letter]) =>
          letter === key && (this.#buttons.has(letter) || (this.#buttons.has(direction) && read.includes(letter))),
      );
    for (const key of [...keys].filter((each) => !inCross(each)).slice(0, MOST_OTHER_KEYS))
      this.#add(key, capital(key).slice(0, 9), capital(key), this.#others);
  }

  #add(name: string, text: string, label: string, parent: HTMLElement): HTMLButtonElement {
    if (this.#buttons.has(name)) return this.#buttons.get(name)!;
    const button = styled(
      'button',
      `min-width: 54px; height: 48px; padding: 0 12px; border: 0; border-radius: 12px; font: ${font(16, 600)}; color: #fff`,
    );
    Object.assign(button, { type: 'button', textContent: text, ariaLabel: label });
    button.addEventListener('click', ({ detail }) => {
      if (detail) return;
      this.#place(-1, name);
      setTimeout(() => this.#lift(-1), CLICK_HOLDS);
    });
    parent.append(button);
    this.#buttons.set(name, button);
    return button;
  }

  #keyAt({ clientX, clientY }: PointerEvent): string | undefined {
    const under = (this.#pad.getRootNode() as Document | ShadowRoot).elementFromPoint(clientX, clientY);
    return [...this.#buttons].find(([, button]) => button === under)?.[0];
  }

  #place(finger: number, key: string | undefined): void {
    this.#fingers.set(finger, key);
    const [before, now] = [this.#held, new Set([...this.#fingers.values()].flatMap((each) => each ?? []))];
    this.#held = now;
    for (const name of new Set([...before, ...now])) {
      const [pressed, code] = keyboardKey(name);
      const details = { ...(code && { code }), ...(pressed.length === 1 && { char: pressed }) };
      if (before.has(name) !== now.has(name)) this.input[now.has(name) ? 'keyDown' : 'keyUp'](pressed, details);
    }
  }

  #lift(finger: number): void {
    this.#place(finger, undefined);
    this.#fingers.delete(finger);
  }
}
