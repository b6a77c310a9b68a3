// The page and the marker both judge by this file, so they give the same verdicts.
export const commands = ['step', 'turn'];
export const limits = { commands: 200, compute: 200_000 };
export const seconds = 60;

export function verdict(stage, fault) {
  if (fault) return `Error on line ${fault.line}: ${fault.message}`;
  const [robot, flag] = [stage.find('robot'), stage.find('flag')];
  if (robot.state !== 'done') return `Not finished after ${seconds} seconds.`;
  return robot.x === flag.x && robot.y === flag.y ? 'Solved!' : 'The robot stopped short of the flag.';
}
