while (true) {
  move(30 + Math.floor(Math.random() * 20));
  turn(180);
  self.props.rounds++;
  print('round', self.props.rounds, self.props.post.name, self.props.bag[2].friend.name);
  send(find('hero'), 'gift', { from: self, coins: self.props.rounds });
}
