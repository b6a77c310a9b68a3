-- A write that is refused changes nothing, and its message names the prop.
-- actor: { props: { pos: { x: 1 } } }
local pos = self.props.pos
print((pcall(function() pos.x = 0 / 0 end)), pos.x) -- expect: false 1
pos.y = 2
print(pos.x, pos.y) -- expect: 1 2
pos.f = print -- fault: props.pos cannot hold a function
