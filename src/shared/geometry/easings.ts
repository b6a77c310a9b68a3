function bounceOut(t: number): number {
  const [centre, floor] =
    t < 4 / 11 ? [0, 0] : t < 8 / 11 ? [6 / 11, 3 / 4] : t < 10 / 11 ? [9 / 11, 15 / 16] : [21 / 22, 63 / 64];
  return (121 / 16) * (t - centre) * (t - centre) + floor;
}

/** Each maps the share of time gone to the share of the way, by arithmetic that all runtimes round alike. */
const byName: Record<string, (t: number) => number> = {
  linear: (t) => t,
  easeIn: (t) => t * t,
  easeOut: (t) => t * (2 - t),
  easeInOut: (t) => t * t * (3 - 2 * t),
  back: (t) => 1 + (t - 1) * (t - 1) * (2.7 * (t - 1) + 1.7),
  bounce: bounceOut,
};

export const easingNames: readonly string[] = Object.keys(byName);
export const easings: readonly ((t: number) => number)[] = Object.values(byName);
