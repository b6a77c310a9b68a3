// Frozen built-ins can still be overridden on objects.
class E extends Error {
  constructor() {
    super('m');
    this.name = 'E';
  }
}
const o = {};
o.toString = () => 'o';
function F() {}
F.prototype = {};
F.prototype.constructor = F;
print(String(new E()), `${o}`); // expect: E: m o
