// Types go, and enums and parameter properties stay.
enum Mood {
  Calm,
  Cross = 5,
}
const enum Side { Left = 'left' }
interface Walker { walk(steps: number): void }
type Pair<T> = [T, T];
declare namespace Shapes { type Size = number }
abstract class Base { protected abstract rest(): void }
class Guard extends Base implements Walker {
  declare nothing: string;
  constructor(private readonly stride: number) { super(); }
  walk(steps: number): void { move(steps * this.stride); this.rest(); }
  protected rest() { wait(1); }
}
const first = <T,>(pair: Pair<T>): T => pair[0]!;
new Guard(50).walk(first<number>([2, 3]) as number);
print(time(), Mood.Cross, Mood[0], Side.Left satisfies string); // expect: 2 5 Calm left
const note = `
namespace InText {
}`;
print(note.length); // expect: 21
