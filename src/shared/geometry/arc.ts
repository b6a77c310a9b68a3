import { cosDegrees, sinDegrees } from './angles.ts';

interface Arc {
  /** Where it ends. */
  readonly x: number;
  readonly y: number;
  readonly centreX: number;
  readonly centreY: number;
  readonly length: number;
}

/** The arc that sets out from a pose and turns through `degrees`, clockwise if they are above 0. */
export function arcFrom(x: number, y: number, heading: number, radius: number, degrees: number): Arc {
  const side = degrees < 0 ? -radius : radius;
  const [sin, cos] = [sinDegrees(heading), cosDegrees(heading)];
  const last = heading + (degrees % 360);
  return {
    x: x + side * (sinDegrees(last) - sin),
    y: y + side * (cos - cosDegrees(last)),
    centreX: x - side * sin,
    centreY: y + side * cos,
    length: (radius * Math.abs(degrees) * Math.PI) / 180,
  };
}
