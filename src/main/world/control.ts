import type { Path } from '../../shared/geometry/sweep.ts';
import type { Body } from './body.ts';
import type { Contacts } from './contacts.ts';
import type { World } from './world.ts';

/** Headings for each mix of left/right (columns) and up/down (rows). */
const HEADINGS = [
  [225, 270, 315],
  [180, 0, 0],
  [135, 90, 45],
];

/** Steers one body by WASD and the arrow keys. */
export class Control {
  body: Body | undefined;
  /** The place of each letter key that is held, by the key's name. */
  readonly places = new Map<string, string>();
  /** The solids that it leant on last tick, so that a steady push is one `collide`. */
  touching: Body[] = [];

  constructor(
    private readonly world: World,
    private readonly contacts: Contacts,
  ) {}

  /** Counts a key's place among the world's keys for as long as the key is held, so scripts can steer by it too. */
  setPlace(key: string, place: string | undefined): void {
    const old = this.places.get(key);
    if (old && old !== place) this.world.setKey(old, false);
    this.places.delete(key);
    if (!place || !/^key[a-z]$/.test(place)) return;
    this.places.set(key, place);
    this.world.setKey(place, true);
  }

  /** The way that the keys point, as -1, 0 or 1 on each axis. An arrow goes by name, since a number pad has them too. */
  get way(): [number, number] {
    const { keys } = this.world;
    const held = (letter: string, arrow: string): number => Number(keys.has(`key${letter}`) || keys.has(arrow));
    return [held('d', 'right') - held('a', 'left'), held('s', 'down') - held('w', 'up')];
  }

  steer(body: Body, from: number, to: number, mayTurn: boolean): void {
    const [wayX, wayY] = this.way;
    const touched = this.touching;
    this.touching = [];
    if (!wayX && !wayY) return;
    body.steeredUntil = to;
    const { tracks } = this.world;
    const distance = tracks.speed(body.slot) * (to - from) * (wayX && wayY ? Math.SQRT1_2 : 1);
    let path: Path = { ...this.contacts.pathOf(body, to, to), dx: wayX * distance, dy: wayY * distance };
    // What a wall takes from one axis, the other keeps.
    for (let hit; (path.dx || path.dy) && (hit = this.contacts.obstacle(body, path, to, to));) {
      const { x, y, dx, dy } = path;
      const [restX, restY] = [hit.axis ? dx * (1 - hit.enter) : 0, hit.axis ? 0 : dy * (1 - hit.enter)];
      path = { ...path, x: x + dx * hit.enter, y: y + dy * hit.enter, dx: restX, dy: restY };
      if (!hit.other) continue;
      this.touching.push(hit.other);
      if (!touched.includes(hit.other)) this.contacts.emit('collide', body, hit.other, to);
    }
    tracks.glide(body.slot, path.x + path.dx, path.y + path.dy, from, to);
    if (mayTurn) tracks.face(body.slot, HEADINGS[wayY + 1][wayX + 1]);
    this.world.moved(body);
    this.contacts.visit(body, from, to);
  }
}
