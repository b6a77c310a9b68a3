import type { Actor, Stage } from '../index.ts';

/** Where the keys and answers of the person at the canvas go. */
export interface StageInput {
  keyDown(key: string): void;
  keyUp(key: string): void;
  answer(actor: Actor, choice: number): void;
}

/** Keys that would scroll the page. */
const SCROLLING = /^(Arrow| $)/;

/** Passes the keys pressed in an element to a stage, and answers questions by number. */
export function connectKeys(element: HTMLElement, stage: Stage, input: StageInput, signal: AbortSignal): void {
  /** By physical key, since Shift can change a key's name between its press and its release. */
  const held = new Map<string, string>();
  const release = (code: string): void => {
    if (held.has(code)) input.keyUp(held.get(code)!);
    held.delete(code);
  };
  const press = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === 'Tab') return;
    if (SCROLLING.test(event.key)) event.preventDefault();
    const index = /^[1-9]$/.test(event.key) ? Number(event.key) - 1 : -1;
    const question =
      index >= 0 && !event.repeat && stage.actors.find(({ speech }) => speech?.choices?.[index] !== undefined);
    if (question) return input.answer(question, index);
    if (!held.has(event.code)) held.set(event.code, event.key);
    input.keyDown(held.get(event.code)!);
  };
  if (element.tabIndex < 0) element.tabIndex = 0;
  element.addEventListener('keydown', press, { signal });
  element.addEventListener('keyup', ({ code }) => release(code), { signal });
  element.addEventListener('blur', () => held.forEach((_, code) => release(code)), { signal });
}
