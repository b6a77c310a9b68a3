export type ActorState = 'idle' | 'running' | 'paused' | 'done' | 'stopped' | 'failed';

type Ending = 'idle' | 'done' | 'stopped' | 'failed';

/** Where an actor's scripts and components stand. An actor can be paused with nothing running: others then wait to move it. */
export type ScriptState =
  | { readonly kind: 'active'; readonly progress: 'idle' | 'running' | 'done'; readonly paused: boolean }
  /** It was stopped, or has failed, and so its components rest too. */
  | { readonly kind: 'halted'; readonly progress: Ending; readonly paused: boolean }
  | { readonly kind: 'removed'; readonly progress: Ending; readonly paused: false };

/** `start` is that of some process, and `clear` a restart that leaves none. */
export type ScriptEvent = 'start' | 'clear' | 'finish' | 'stop' | 'fail' | 'pause' | 'resume' | 'remove';

export const initialState: ScriptState = { kind: 'active', progress: 'idle', paused: false };
/** A crowd shares it. */
const running = { kind: 'active', progress: 'running', paused: false } as const;

/** Every change of an actor's state is one of these. */
export function nextState(state: ScriptState, event: ScriptEvent): ScriptState {
  const { paused, progress } = state;
  const ending = progress === 'running' ? 'stopped' : progress;
  // A component's `remove` runs after its actor has gone, and can still fail.
  if (state.kind === 'removed') return event === 'fail' ? { ...state, progress: 'failed' } : state;
  switch (event) {
    case 'start':
      return paused ? { ...running, paused } : running;
    case 'clear':
      return { kind: 'active', progress: 'idle', paused };
    case 'finish':
      return { kind: 'active', progress: 'done', paused };
    case 'stop':
      return { kind: 'halted', progress: ending, paused };
    case 'fail':
      return { kind: 'halted', progress: 'failed', paused };
    case 'pause':
    case 'resume':
      return { ...state, paused: event === 'pause' };
    case 'remove':
      return { kind: 'removed', progress: ending, paused: false };
  }
}

/** The state as the host sees it. */
export const shownState = ({ progress, paused }: ScriptState): ActorState =>
  paused && progress === 'running' ? 'paused' : progress;
