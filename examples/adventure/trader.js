const hero = find('hero');
const heroLeaves = () => {
  while (distanceTo(hero) < 40) wait(0.2);
};

on('click', () => send(hero, 'visit', self));
while (true) {
  waitFor('talk');
  if (race(() => ask('Four arrows for a coin?', ['Buy', 'Not now']), heroLeaves) !== 'Buy') continue;
  if (hero.props.coins < 1) say('You have no coins. Look about the village.');
  else {
    hero.changeProp('coins', -1);
    hero.changeProp('arrows', 4);
    say('Click on a guard to shoot.');
  }
}
