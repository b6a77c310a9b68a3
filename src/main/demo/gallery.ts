import type { RendererOptions } from '../render/index.ts';

export interface Example {
  /** Its folder in examples/. */
  readonly id: string;
  readonly title: string;
  readonly hint: string;
  readonly drawing?: RendererOptions;
}

export const gallery: readonly Example[] = [
  {
    id: 'helicopters',
    title: 'Helicopters',
    hint: 'One flies by Lua and one by JavaScript. Edit either script and press Run: the other flies on.',
    drawing: {
      view: { x: 0, y: 0, width: 800, height: 600 },
      label: ({ activity, state }) => (state === 'paused' ? 'Paused' : activity),
    },
  },
  {
    id: 'platforms',
    title: 'Platforms',
    hint: 'One script builds the level and directs a cut scene. Click the stage, then steer with WASD or the arrows.',
  },
  {
    id: 'village',
    title: 'Village',
    hint: 'Click the stage and walk with WASD or the arrows. Visit the baker, and keep away from the slime.',
  },
  {
    id: 'maze',
    title: 'Maze robot',
    hint: 'The robot keeps its right hand on the wall. Can you write it a shorter way?',
  },
  {
    id: 'secret-door',
    title: 'Secret door',
    hint: 'A trigger is wired to a mover, and no script is needed. Walk onto the plate with WASD or the arrows.',
  },
];
