// A function waits whatever kind of import it came by, and whoever calls it.
// stage: { modules: { 'm.js': `export function go() { move(100) }
//   export function once(fn) { fn() }
//   export default { go }`, 'all.js': 'export * from "m"; export { go as again } from "m"' } }
import whole, { go, once } from 'm';
import * as all from 'all';
[1].forEach(go);
once(go);
print(time()); // expect: 2
const g = go;
g();
whole.go();
all.go();
all.again();
(await import('m')).go();
self.move.call(self, 100);
print(time()); // expect: 8
