// Math.sin and Math.cos round differently from one runtime to the next. These use arithmetic
// alone, so lockstep gives the same bits everywhere, and they are exact at right angles.

/** Sums the Taylor series of sin(x) / x (`last` 19) or cos(x) (`last` 18), for |x| up to π/4. */
function series(x: number, last: number): number {
  let sum = 1;
  for (let n = last; n > 1; n -= 2) sum = 1 - (sum * x * x) / (n * (n - 1));
  return sum;
}

/** The sine of `quarters` right angles plus `rest` radians. */
export function sineOfQuarters(quarters: number, rest: number): number {
  const size = quarters & 1 ? series(rest, 18) : rest * series(rest, 19);
  return quarters & 2 ? 0 - size : size;
}

export function sinDegrees(degrees: number, plusQuarters = 0): number {
  const quarters = Math.round(degrees / 90);
  return sineOfQuarters(quarters + plusQuarters, (degrees - quarters * 90) * (Math.PI / 180));
}

export function cosDegrees(degrees: number): number {
  return sinDegrees(degrees, 1);
}

/** Brings an angle into [0, 360). */
export function normalHeading(degrees: number): number {
  if (degrees > 0 && degrees < 360) return degrees;
  const rest = degrees % 360;
  return rest < 0 ? (rest + 360) % 360 : rest + 0;
}

/** The four directions, in the order of their headings: 0, 90, 180 and 270. */
export const directions: readonly string[] = ['right', 'down', 'left', 'up'];

/** The heading of a direction; without one, the direction nearest to `heading`. */
export function headingOf(direction: string | undefined, heading: number): number {
  return (direction === undefined ? Math.round(heading / 90) % 4 : directions.indexOf(direction)) * 90;
}

/** The heading of a way that is not zero, to ten places. Like the sines, it is the same in every runtime. */
export function headingAlong(dx: number, dy: number): number {
  const isSteep = Math.abs(dy) > Math.abs(dx);
  let tangent = Math.abs(isSteep ? dx / dy : dy / dx);
  // The series is quick once the angle has been halved twice.
  for (let i = 0; i < 2; i++) tangent /= 1 + Math.sqrt(1 + tangent * tangent);
  let sum = 0;
  for (let n = 23; n > 0; n -= 2) sum = 1 / n - tangent * tangent * sum;
  const slope = (4 * tangent * sum * 180) / Math.PI;
  const fromAcross = isSteep ? 90 - slope : slope;
  const turned = dx < 0 ? 180 - fromAcross : fromAcross;
  return (Math.round((dy < 0 ? 360 - turned : turned) * 1e10) / 1e10) % 360;
}
