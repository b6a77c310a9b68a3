// A script's own methods go before the built-in ones of the same names.
_R.Actor.claim = () => 'mine';
_R.Actor.trigger = function () {
  return this.name;
};
print(self.claim(), self.trigger(), self.solid); // expect: mine a false
