-- Scripts have classes, vectors and colours.
local Dog = GetMeta("Dog")
function Dog:init(n) self.n = n end
_R.Actor.hop = function(a) a:move(5) end
self:hop()
-- expect: 3 5.0 true false 5.0 true #ff0000ff
print(
  Dog(3).n,
  self.x,
  isValid(self),
  isValid(1),
  (Vec2(1, 2) + Vec2(2, 2)):length(),
  2 * Vec3(1, 0, 0) == Vec3(2),
  Color(1, 0, 0):css()
)
