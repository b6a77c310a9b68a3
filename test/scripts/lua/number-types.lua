-- actor: { props: { n: 3, f: 0.5, list: [ 7 ], none: null } }
-- expect: float float integer float 7 nil
print(
  math.type(self.x),
  math.type(time()),
  math.type(self.props.n),
  math.type(self.props.f),
  self.props.list[1],
  self.props.none
)
