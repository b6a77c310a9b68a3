import { suggest } from './values/suggest.ts';

/** The events that the stage raises in scripts, each with the names that other tools give it. */
const builtInEvents: Readonly<Record<string, readonly string[]>> = {
  key: ['keydown', 'keypress', 'keypressed'],
  keyUp: ['keyrelease', 'keyreleased'],
  click: ['clicked', 'mouseclick', 'tap', 'tapped'],
  pointerDown: ['mousedown', 'mousepressed', 'touchstart'],
  pointerUp: ['mouseup', 'mousereleased', 'touchend'],
  collide: ['collided', 'collision'],
  enter: ['entered'],
  leave: [],
  levelLoaded: [],
};

/** The built-in event that a name is nearly, if there is one. */
export function eventMeantBy(name: string): string | undefined {
  if (Object.hasOwn(builtInEvents, name)) return undefined;
  const bare = name.toLowerCase().replace(/^(on|when)|[-_ ]/g, '');
  const names = Object.keys(builtInEvents);
  const known = names.find((event) => event.toLowerCase() === bare || builtInEvents[event].includes(bare));
  // Many words are one letter from "key".
  return known ?? (bare.length > 3 ? names.find((event) => suggest(name, [event])) : undefined);
}
