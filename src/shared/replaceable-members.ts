import { handleFields } from './actor-fields.ts';
import { builtInCommands } from './commands.ts';

// prettier-ignore
const FIXED = [
  'x', 'y', 'heading', 'speed', 'turnSpeed', 'tags', 'width', 'height', 'sprite', 'label', 'color', 'space', 'name',
  'props', 'removed', 'move', 'turn', 'wait', 'turnTo', 'moveTo', 'curveTo', 'step', 'say', 'ask', 'print', 'teleport',
  'spawn', 'remove', 'send', 'broadcast', 'createLevel', 'setTile', 'control', 'time', 'find', 'nearby', 'tileAt',
  'tileSize', 'blocked', 'component', 'isDown',
];

/** The members of a handle that a script's `_R.Actor` goes before. A new one is among them, so it breaks no script. */
export const replaceableMembers: readonly string[] = [
  ...handleFields,
  ...builtInCommands.map(({ name }) => name),
].filter((name) => !FIXED.includes(name));
