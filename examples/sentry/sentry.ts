import { Machine, State } from './machine';

enum Mode {
  Patrol = 'patrol',
  Chase = 'chase',
  Rest = 'rest',
}

const SIGHT = 130;
const REACH = 24;

const intruder = (radius: number): Actor | undefined => nearby(radius, 'intruder')[0];

class Patrol extends State<Mode> {
  constructor(private readonly posts: [x: number, y: number][]) {
    super();
  }

  run(): Mode {
    const sawSomeone = this.posts.some(([x, y]) => {
      moveTo(x, y);
      return intruder(SIGHT);
    });
    return sawSomeone ? Mode.Chase : Mode.Rest;
  }
}

class Chase extends State<Mode> {
  override enter(): void {
    say('Stop, thief!', 0.5);
  }

  run(): Mode {
    for (let prey = intruder(SIGHT); prey; prey = intruder(SIGHT)) {
      if (intruder(REACH)) return this.arrest(prey);
      self.heading = (Math.atan2(prey.y - self.y, prey.x - self.x) * 180) / Math.PI;
      move(12);
    }
    return Mode.Patrol;
  }

  private arrest(prey: Actor): Mode {
    print(`caught the ${prey.name}`);
    send(prey, 'caught');
    return Mode.Rest;
  }
}

class Rest extends State<Mode> {
  override enter(): void {
    say('All is quiet.', 1);
  }

  run(): Mode {
    wait(1);
    return Mode.Patrol;
  }
}

const posts: [number, number][] = [
  [240, 60],
  [240, 200],
  [60, 200],
  [60, 60],
];

new Machine<Mode>()
  .add(Mode.Patrol, new Patrol(posts))
  .add(Mode.Chase, new Chase())
  .add(Mode.Rest, new Rest())
  .start(Mode.Patrol);
