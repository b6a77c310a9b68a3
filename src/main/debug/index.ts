export { Debugger, type Stop } from './debugger.ts';
export type { Input } from './inputs.ts';
export type { Recording } from './recording.ts';
export { Timeline } from './timeline.ts';
