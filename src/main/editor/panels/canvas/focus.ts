/** Gives the stage the keyboard, so that a game can be played as soon as it starts. */
export const focusStage = (): void =>
  document.querySelector<HTMLElement>('.stage canvas[role=application]')?.focus({ preventScroll: true });
