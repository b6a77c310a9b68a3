// stagecue: globals lanterns, sellLantern
self.props.sold ??= 0;
while (true) {
  waitFor('talk');
  if (!lanterns()) say('Sold out.');
  else if (ask(`A lantern? I have ${lanterns()}.`, ['Buy it', 'No, thanks']) === 'Buy it') {
    sellLantern();
    self.props.sold++;
    say('Mind the flame.');
  }
}
