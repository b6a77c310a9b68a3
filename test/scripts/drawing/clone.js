// A clone has what its original had just then, and starts its script from the top.
// actor: { color: 'red', props: { bag: [1] } }
if (self.props.copy) {
  print(self.name, self.x, self.y, self.color, self.props.bag.length); // expect 2: a 7 9 red 2
} else {
  self.x = 7;
  self.props.bag.push(2);
  const clone = cloneActor({ y: 9, props: { copy: true } });
  self.props.bag.push(3);
  print(clone.x, clone.y, clone.props.bag.length, clone === self); // expect: 7 9 2 false
  wait(1);
  cloneActor({ colour: 'blue' }); // fault: /cloneActor: unknown option "colour"/
}
