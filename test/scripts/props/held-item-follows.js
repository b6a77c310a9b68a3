// An item that a script holds stays the same item as its list is shifted and sorted.
self.props.list = [{ n: 3 }, { n: 1 }, { n: 2, at: { x: 0 } }, { n: 0 }];
const { list } = self.props;
const [held, at] = [list[2], list[2].at];
wait(0);
print(list.shift().n); // expect: 3
list.sort((a, b) => b.n - a.n);
wait(0);
[held.n, at.x] = [9, 8];
wait(0);
print(list.indexOf(held) === 0, list[0].n, list[0].at.x, list[1].n, list[2].n, list.length); // expect: true 9 8 1 0 3
