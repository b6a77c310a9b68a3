// A rejection is reported where it was made, whatever another file has thrown.
// stage: { modules: { 'm.js': 'try { throw "oops" } catch {}\nexport function plain() {}' } }
import { plain } from 'm';
plain();
Promise.reject('oops'); // fault: oops
