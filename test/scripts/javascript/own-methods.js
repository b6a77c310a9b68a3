// An object can be given its own method, whatever built-in prototype it has, and that method can wait.
const list = [];
list.push = (x) => move(x);
list.push(100);
const map = new Map();
map['get'] = () => wait(1);
map.get();
const key = 'add';
const set = new Set();
set[key] = () => wait(1);
set.add();
Object.assign([], { pop: () => wait(1) }).pop();
print(time(), list.length); // expect: 4 0
function Stack() {}
Stack.prototype = Object.create(Array.prototype);
Stack.prototype.constructor = Stack;
Stack.prototype[Symbol.iterator] = [7].values.bind([7]);
const date = new Date(0);
date.toJSON = () => 'then';
const counts = {};
for (const word of ['constructor', 'toString', 'push']) counts[word] = 1;
print(new Stack().constructor.name, [...new Stack()], JSON.stringify([date, counts])); // expect: Stack [7] ["then",{"constructor":1,"toString":1,"push":1}]
function handedOn() {
  const mine = [];
  ((theirs) => (theirs.push = wait))(mine);
  mine.push(1);
}
handedOn();
print(time(), [].push(1)); // expect: 5 1
const bare = Object.setPrototypeOf(() => 'called', null);
print(bare()); // expect: called
Array.prototype.push = 0; // fault: /read.only/
