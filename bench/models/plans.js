// What every side of a model starts from. Lengths are in cells, which are AgentScript's patches.

/** The sides other than stagecue's engines. */
export const PEERS = ['agentscript', 'generators'];

/** A seeded stream of numbers in [0, 1), the same on every side. */
export function randomStream(seed) {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** A square world of `side` cells, with each agent somewhere in it. A heading is in degrees. */
function scatter(count, cellsEach) {
  const side = Math.round(Math.sqrt(count * cellsEach));
  const random = randomStream(count);
  const agents = Array.from({ length: count }, () => ({
    x: random() * side,
    y: random() * side,
    heading: random() * 360,
  }));
  return { side, agents };
}

export const plans = {
  /** A bird sees 3 cells far, as in AgentScript's own flock, and starts with six neighbours. */
  flock: (count) => ({ ...scatter(count, (Math.PI * 3 ** 2) / 6), sight: 3, stride: 0.25, pull: 0.05 }),
  /** One agent in eight is a wolf. A step costs 1 energy, and goes one cell. The grass starts half grown. */
  wolves(count) {
    const { side, agents } = scatter(count, 8);
    const random = randomStream(1);
    const animals = agents.map((agent, i) => {
      const kind = i % 8 ? 'sheep' : 'wolf';
      return { ...agent, kind, energy: 1 + random() * (kind === 'wolf' ? 40 : 10) };
    });
    const rules = { regrowth: 0.03, grassGain: 5, sheepGain: 20, reach: 0.5, sheepBirths: 0.05, wolfBirths: 0.02 };
    return { side, agents: animals, rules };
  },
  /** An ant smells three cells, turns to the strongest, goes one cell and leaves scent. That spreads and fades. */
  ants: (count) => ({ ...scatter(count, 5), rules: { smell: 2, diffusion: 0.5, evaporation: 0.05 } }),
};

/** From 0, when the headings (in radians) cancel out, to 1, when they are all one. */
export function alignment(headings) {
  const sum = (part) => headings.reduce((total, heading) => total + part(heading), 0);
  return Math.hypot(sum(Math.cos), sum(Math.sin)) / headings.length;
}

/** The total follows from the drops and the evaporation. The spread, against the mean, also needs the diffusion and the trails. */
export function scentFigures(values) {
  const scent = values.reduce((sum, value) => sum + value, 0);
  const squares = values.reduce((sum, value) => sum + value * value, 0);
  return { scent, spread: Math.sqrt((squares * values.length) / scent ** 2 - 1) };
}
