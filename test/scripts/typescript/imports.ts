// TypeScript and JavaScript import each other, by any of the usual names.
// stage: { modules: { 'lib/walk.ts': 'export type Far = number;\nexport const walk = (far: Far): void => move(far);',
//   'lib/index.ts': 'export * from "./walk.js"', 'both.js': 'export { walk as stroll } from "./lib/walk"' } }
import type { Missing } from './nowhere';
import { type Far, walk } from './lib/walk.ts';
import * as lib from './lib';
import { stroll } from 'both';
const far: Far | Missing = 100;
[walk, lib.walk, stroll].forEach((go) => go(far));
print(time(), walk === stroll); // expect: 3 true
