// Async methods and generators.
class A {
  static async go() {
    wait(1);
    return 2;
  }
  async *each() {
    wait(1);
    yield time();
  }
}
print(await A.go()); // expect: 2
for await (const t of new A().each()) print(t); // expect: 2
