// A constructor cannot wait.
class A {
  constructor() {
    wait(1); // fault: /in a constructor/
  }
}
