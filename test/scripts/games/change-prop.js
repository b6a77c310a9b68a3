// changeProp shows at once, counts a missing prop as 0, and keeps to its bounds.
// actor: { props: { hp: 10, title: 'Sir' } }
changeProp('hp', -3);
changeProp('gold', 2.5);
print(self.props.hp, self.props.gold); // expect: 7 2.5
changeProp('hp', -20, 0);
changeProp('gold', 20, undefined, 9);
wait(0);
print(self.props.hp, self.props.gold); // expect: 0 9
changeProp('title', 1); // fault: changeProp: props.title of "a" must be a number, and is "Sir"
