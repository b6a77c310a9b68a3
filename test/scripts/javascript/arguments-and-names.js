// A default parameter sees `arguments`, and what a bundler adds to keep names changes nothing.
function f(x = arguments[2]) { wait(1); return x }
print(f(undefined, 0, 7)); // expect: 7
var __name = (target, value) => Object.defineProperty(target, 'name', { value, configurable: true });
function a() { move(100) }
__name(a, 'go');
const b = __name(() => a(), 'again');
b();
print(a.name, b.name, time()); // expect: go again 2
