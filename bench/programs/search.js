// Breadth-first searches across a maze.
const SIDE = 60;
const walls = Array.from({ length: SIDE * SIDE }, (_, cell) => cell > 0 && (cell * 7919) % 101 < 22);

function neighbours(cell) {
  const [x, y] = [cell % SIDE, Math.floor(cell / SIDE)];
  const found = [];
  if (x > 0) found.push(cell - 1);
  if (x < SIDE - 1) found.push(cell + 1);
  if (y > 0) found.push(cell - SIDE);
  if (y < SIDE - 1) found.push(cell + SIDE);
  return found;
}

function search(start) {
  const distances = new Map([[start, 0]]);
  const queue = [start];
  let total = 0;
  for (let head = 0; head < queue.length; head++) {
    const cell = queue[head];
    const distance = distances.get(cell);
    total += distance;
    for (const next of neighbours(cell)) {
      if (walls[next] || distances.has(next)) continue;
      distances.set(next, distance + 1);
      queue.push(next);
    }
  }
  return total;
}

let sum = 0;
for (let start = 0; start < 20; start++) sum += search(start * 61);
print(sum);
