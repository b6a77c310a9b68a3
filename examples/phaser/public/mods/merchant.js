self.props.sold ??= 0;
while (true) {
  waitFor('talk');
  if (ask('A lantern, two coins?', ['Buy it', 'No, thanks']) === 'Buy it') {
    self.props.sold++;
    say('Mind the flame.');
  }
}
