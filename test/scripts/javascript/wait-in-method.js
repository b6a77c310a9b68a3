// A method cannot wait unless it is async.
class A {
  go() {
    self.move(1); // fault: /method that is not async/
  }
}
