import type { KeyDetails } from '../../shared/keys.ts';
import type { Actor, Stage } from '../index.ts';
import type { PointerInput } from '../../shared/pointer.ts';

/** Where the keys, pointer and answers of the person at the canvas go. */
export interface StageInput {
  keyDown(key: string, details?: KeyDetails): void;
  keyUp(key: string, details?: KeyDetails): void;
  /** Takes a choice's index from 0, or typed text. */
  answer(actor: Actor, choice: number | string): void;
  /** Without it, the pointer goes nowhere. */
  pointer?(input: PointerInput): void;
}

/** Keys that would scroll the page. */
const SCROLLING = /^(Arrow| $)/;
const ONE_CHARACTER = /^.$/u;

/** Whether a press is the browser's to act on. Ctrl with an arrow or Space is left to games. */
function isShortcut(event: KeyboardEvent): boolean {
  const { key, ctrlKey, altKey } = event;
  if (key === 'Tab') return true;
  // AltGr, which Windows also reports as Ctrl with Alt, and a Mac's Option type characters such as "@".
  if (altKey) return /^([a-z\d]|Arrow.*)$/i.test(key) && !event.getModifierState('AltGraph');
  return ctrlKey && key !== ' ' && ONE_CHARACTER.test(key);
}

/** The choice that a key stands for, counted from 0. The row of digits types others on AZERTY. */
function choiceOf({ code, key, ctrlKey, altKey }: KeyboardEvent): number | undefined {
  const digit = /^Digit([1-9])$/.exec(code)?.[1] ?? /^[1-9]$/.exec(key)?.[0];
  return digit && !ctrlKey && !altKey ? Number(digit) - 1 : undefined;
}

/** Passes the keys pressed in an element to a stage, and answers questions by number. */
export function connectKeys(element: HTMLElement, stage: Stage, input: StageInput, signal: AbortSignal): void {
  /** Each press, by place, since Shift can change a key's name between its press and its release. */
  const held = new Map<string, { key: string; code: string }>();
  /** The place of the key that gave an answer. Scripts do not hear it repeat. */
  let answered: string | undefined;
  // A keyboard on a screen gives no code.
  const placeOf = ({ code, key }: { code: string; key: string }): string => code || key.toLowerCase();

  const release = (place: string): void => {
    const pressed = held.get(place);
    held.delete(place);
    // Both Shift keys have one name, which is down until the second is let go.
    if (pressed && ![...held.values()].some(({ key }) => key === pressed.key))
      input.keyUp(pressed.key, { code: pressed.code });
  };
  const releaseAll = (): void => held.forEach((_, place) => release(place));

  const onDown = (event: KeyboardEvent): void => {
    // macOS reports no release while Command is down, so no key is held across it.
    if (event.metaKey || event.key === 'Meta') return releaseAll();
    const { code, repeat, ctrlKey, altKey } = event;
    const place = placeOf(event);
    if (isShortcut(event) || (repeat && place === answered)) return;
    if (SCROLLING.test(event.key)) event.preventDefault();
    const choice = repeat ? undefined : choiceOf(event);
    const asker = choice !== undefined && stage.actors.find(({ speech }) => speech?.choices?.[choice] !== undefined);
    answered = asker ? place : undefined;
    if (asker) return input.answer(asker, choice);
    if (!held.has(place)) held.set(place, { key: event.key, code });
    const char = ONE_CHARACTER.test(event.key) && (!ctrlKey || altKey) ? event.key : '';
    input.keyDown(held.get(place)!.key, { code, char, repeat });
  };
  const onUp = (event: KeyboardEvent): void => (event.key === 'Meta' ? releaseAll() : release(placeOf(event)));

  if (element.tabIndex < 0) element.tabIndex = 0;
  element.addEventListener('keydown', onDown, { signal });
  element.addEventListener('keyup', onUp, { signal });
  // After any of these, a release would not be heard.
  element.addEventListener('blur', releaseAll, { signal });
  element.addEventListener('contextmenu', releaseAll, { signal });
  signal.addEventListener('abort', releaseAll);
}
