// Scripts have classes, vectors and colours.
import { Vec2, Vec3, Color } from 'stagecue/types';
GetMeta('Vec2').n = 3;
_R.Actor.hop = async function () {
  this.move(5);
};
await self.hop();
print(
  Vec2().n,
  self.x,
  isValid(self),
  isValid(1),
  Vec2(1, 2).add(Vec2(2, 2)).length(),
  new Vec3(1).mul(2).equals(Vec3(2)),
  Color(1, 0, 0).css(), // expect: 3 5 true false 5 true #ff0000ff
);
