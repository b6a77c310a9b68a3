// Ready behaviours for an actor on a grid. Each runs until the script is stopped; to give an actor
// several, start each with `task`, or list several scripts.

/** @typedef {'left' | 'up' | 'right' | 'down'} Direction */
/** @typedef {{ x: number, y: number }} Spot */

/** @type {Direction[]} */
const DIRECTIONS = ['left', 'up', 'right', 'down'];
const HEADINGS = { right: 0, down: 90, left: 180, up: 270 };
// Letters go by their place on the keyboard, and arrows by name.
const KEYS = new Map(['KeyA', 'KeyW', 'KeyD', 'KeyS', ...DIRECTIONS].map((key, i) => [key, DIRECTIONS[i % 4]]));

/**
 * The directions that lead toward an actor, the more direct first.
 * @type {(other: Spot) => (Direction | false)[]}
 */
function toward(other) {
  const [dx, dy] = [other.x - self.x, other.y - self.y];
  const across = Math.abs(dx) > 1e-6 && (dx < 0 ? 'left' : 'right');
  const along = Math.abs(dy) > 1e-6 && (dy < 0 ? 'up' : 'down');
  return Math.abs(dy) > Math.abs(dx) ? [along, across] : [across, along];
}

/** @param {Spot} other */
function face(other) {
  const [direction] = toward(other);
  self.heading = direction ? HEADINGS[direction] : self.heading;
}

/** @type {(other: Spot, tiles: number) => boolean} */
function within(other, tiles) {
  const [dx, dy, reach] = [other.x - self.x, other.y - self.y, tiles * tileSize()];
  return dx * dx + dy * dy <= reach * reach + 1e-6;
}

export function wander({ pause = 2 } = {}) {
  for (;;) {
    wait(pause * (0.5 + Math.random()));
    const direction = DIRECTIONS[Math.floor(Math.random() * 4)];
    if (!self.props.busy) step(direction);
  }
}

/** @param {string} name */
export function chase(name, { sight = 6, damage = 1, pause = 0.5 } = {}) {
  let isGoingRound = false;
  for (;;) {
    const prey = find(name);
    if (prey && within(prey, 1.25)) {
      isGoingRound = false;
      face(prey);
      if (prey.props.health !== undefined) prey.changeProp('health', -damage, 0);
      send(prey, 'attacked', self);
    } else if (prey && (isGoingRound || within(prey, sight))) {
      const path = self.findPath(prey) ?? [];
      isGoingRound = path.length > 1;
      const [first, second] = toward(isGoingRound ? path[0] : prey);
      if (!(first && step(first)) && second) step(second);
    }
    wait(pause);
  }
}

/** @param {string} [tag] */
export function meet(tag, { greeting = 'Hello!', pause = 8 } = {}) {
  for (;;) {
    const [other] = nearby(tileSize() * 1.1, tag);
    if (other) {
      self.props.busy = true;
      face(other);
      send(other, 'met', self);
      say(greeting);
      delete self.props.busy;
      wait(pause);
    }
    wait(0.25);
  }
}

function nextPress() {
  const { key, code, down } = waitFor('stagecue:key');
  return down && (KEYS.has(key) ? key : code || `Key${key.toUpperCase()}`);
}

export function keyboard() {
  for (;;) {
    const direction = KEYS.get([...KEYS.keys()].find((key) => isDown(key)) ?? nextPress());
    if (direction && !step(direction)) wait(0.1);
  }
}

/** @type {(route?: any, options?: { pause?: number, walk?: boolean }) => never} */
export function patrol(route = self.props.route, { pause, walk } = {}) {
  let closed = true;
  if (typeof route === 'string' || route?.props) {
    const line = route.props ? route : find(route);
    if (!line) throw new Error(`patrol: there is no route called "${route}"`);
    [route, closed] = [line.props.route, line.props.closed !== false];
  }
  if (!Array.isArray(route) || !route.length)
    throw new Error('patrol: route must be a list of points, or the name of a route');
  const points = route.map((point) => ({ x: point.x ?? point[0], y: point.y ?? point[1] }));
  if (!closed) points.push(...points.slice(1, -1).reverse());
  for (;;) {
    for (const point of points) {
      if (!walk) {
        face(point);
        moveTo(point.x, point.y);
      } else if (!self.walkTo(point)) wait(0.5);
      if (pause !== undefined || points.length === 1) wait(pause ?? 1);
    }
  }
}
