// What a script's text adds to the sight of it getting nowhere. A line of 0 is one outside the script.
import type { Finding } from '../../../shared/script-setting.ts';
import type { Loop, Outline, Use } from './outline.ts';
import type { Scope } from './scope.ts';

interface Script {
  readonly outline: Outline;
  readonly scope: Scope;
}

interface Bump {
  readonly command: string;
  /** There have been too many for chance. */
  readonly isSure: boolean;
  /** Time has passed between them. */
  readonly hasWaited: boolean;
}

const nameOf = ({ variable, member }: Use): string => member?.name ?? variable.name;

/** A player may lean on a wall, and a script that waits and looks at the result is waiting for a door. */
export function wallBump(
  { outline: { uses }, scope }: Script,
  line: number,
  { command, isSure, hasWaited }: Bump,
): Finding | undefined {
  const isSteered = uses.some((use) => /^(on|waitFor|isDown|ask|keyboard|pullEvent(Raw)?)$/.test(nameOf(use)));
  if (isSteered || (!isSure && uses.some((use) => nameOf(use) === 'random'))) return undefined;
  const calls = uses.filter((use) => (use.member ?? use).role === 'call' && !(line && use.line !== line));
  // A helper has given the command, so the script's first call of a helper is blamed, and one in a loop before that.
  const helpers = calls.filter(({ variable, member }) =>
    member ? !scope.builtIn.has(variable.name) : scope.setByOthers.has(variable.name),
  );
  const call = line
    ? (calls.find((use) => nameOf(use) === command) ?? calls[0])
    : (helpers.find(({ inLoop }) => inLoop) ?? helpers[0]);
  const isHeeded = !line || calls.some((use) => nameOf(use) === command && !use.isUnheeded);
  if (!call || (hasWaited && (isHeeded || nameOf(call) !== command))) return undefined;
  const message = `the actor keeps walking into the same wall: it is blocked here again and again, and has not moved. Test blocked() first, and turn when it is true`;
  return { kind: 'wall', line: call.line, message };
}

const DOUBT = { none: 2, condition: 1, count: 0 };

/** The loop to blame: of those round the line, or else of all, the least sure to end. */
export function busyLoop({ outline: { loops, uses }, scope }: Script, line: number, seconds: number): Finding {
  const round = loops.filter((loop) => loop.line <= line && line <= loop.lastLine);
  const waits = uses.filter(({ role, variable }) => role === 'call' && scope.command(variable)?.waits);
  const rank = (loop: Loop): number =>
    DOUBT[loop.bound] + (waits.some((use) => use.line >= loop.line && use.line <= loop.lastLine) ? -0.5 : 0.75);
  const candidates = (round.length ? round : loops).slice(0, 200);
  const [loop] = candidates.map((each) => [each, rank(each)] as const).sort(([, a], [, b]) => b - a)[0] ?? [];
  const mend =
    loop?.bound === 'count'
      ? 'If it is meant to take so long, call wait(0) inside it now and then'
      : 'It may never end: check that its condition can change, or put a command such as wait(0) inside it';
  const message = loop
    ? `this loop has computed for ${seconds} seconds without a command. ${mend}`
    : `this script has computed for ${seconds} seconds without a command. Check that its functions can return`;
  return { kind: 'busy', line: loop?.line ?? (line || 1), message };
}
