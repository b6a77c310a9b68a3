// Nothing else of the actor runs while it is pre-empted.
let n = 0;
const seen = [];
every(0, () => {
  seen.push(n);
  if (n) done.cancel();
});
const done = {
  cancel() {
    print(new Set(seen).size <= 2, n); // expect 4: true 1000000
    remove();
  },
};
async function count() {
  for (let i = 0; i < 1e6; i++) n++;
}
Promise.resolve().then(() => print('then', n)); // expect 2: then 1000000
(async () => {
  await null;
  print('await', n); // expect 3: await 1000000
})();
count();
print('caller', n); // expect 1: caller 1000000
