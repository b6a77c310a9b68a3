// An import that is not there.
// stage: { modules: { 'm.js': 'export const a = 1' } }
import { b } from "m" // fault: /has no export "b" \(it has a\)/
