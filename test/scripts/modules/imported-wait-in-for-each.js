// An imported function that waits, given to forEach.
// stage: { modules: { 'm.js': '\nexport function go() { move(1) }' } }
import { go } from "m";
[1].forEach(go) // fault: /for\.\.\.of/
