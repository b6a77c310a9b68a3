import { arcFrom } from '../../shared/geometry/arc.ts';
import { CURVE } from '../../shared/geometry/tracks.ts';
import type { World } from '../world/world.ts';
import { Hold, type Verb } from './action.ts';
import { brief, glide } from './motion.ts';

/** The verbs that move along a curve. They are a capability, since most scenes go in straight lines. */
export function curveVerbs(world: World): Record<'curveTo' | 'moveArc', Verb> {
  const { tracks } = world;
  return {
    curveTo: {
      holds: Hold.position,
      label: ([, , toX, toY]) => `Curving to ${brief(toX)}, ${brief(toY)}`,
      rest({ args }, left) {
        const [cx, cy, toX, toY, seconds] = args as number[];
        return [toX + (cx - toX) * left, toY + (cy - toY) * left, toX, toY, seconds * left];
      },
      begin(action) {
        const [cx, cy, toX, toY, seconds] = action.args as number[];
        return glide(world, action, toX, toY, seconds, CURVE, cx, cy);
      },
    },
    moveArc: {
      holds: Hold.position | Hold.heading,
      stoppable: true,
      label: ([, degrees]) => `Curving ${brief(degrees)}°`,
      rest: ({ args: [radius, degrees] }, left) => [radius, (degrees as number) * left],
      begin(action) {
        const { target: body, time } = action;
        const { slot } = body;
        const [radius, degrees] = action.args as number[];
        const heading = tracks.heading(slot, Infinity);
        const arc = arcFrom(
          tracks.position(slot, 0, Infinity),
          tracks.position(slot, 1, Infinity),
          heading,
          radius,
          degrees,
        );
        const seconds = glide(world, action, arc.x, arc.y, arc.length / tracks.speed(slot));
        if (arc.length) tracks.bend(slot, arc.centreX, arc.centreY, degrees);
        tracks.spin(slot, heading + degrees, degrees, time, time + seconds);
        world.moved(body);
        action.result = true;
        return seconds;
      },
    },
  };
}
