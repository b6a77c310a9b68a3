// Every form of import and export, and a cycle.
// stage: { modules: {
//   'm.js': `export * from "./n.js"
//     export * as ns from "./n.js"
//     export const { b } = { b: 1 }
//     const k = 3
//     export { k as c }
//     export default () => 2
//     export function walk() { move(100) }`,
//   'n.js': `import "./m.js"
//     export let x = 4`,
//   } }
import d, * as all from './m.js';
import { walk as go, c } from 'm';
function f() {
  go();
}
f();
print(d(), all.b, c, all.ns.x, time()); // expect: 2 1 3 4 1
