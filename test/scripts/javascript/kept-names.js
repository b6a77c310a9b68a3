// What a bundler writes with keepNames waits like its source.
var __defProp = Object.defineProperty;
var __name = (target, value) => __defProp(target, 'name', { value, configurable: true });
function a() {
  move(100);
}
__name(a, 'walk');
var b = __name(() => a(), 'stroll');
var C = class {
  static {
    __name(this, 'Guard');
  }
  go() {
    b();
  }
};
new C().go();
print(time(), a.name, b.name, C.name); // expect: 1 walk stroll Guard
