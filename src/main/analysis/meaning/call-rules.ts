import { checkArguments, type Command } from '../../../shared/commands.ts';
import { checkParameter } from '../../../shared/parameters.ts';
import type { Finding } from '../../../shared/script-setting.ts';
import { describeCommand } from '../../../shared/signatures.ts';
import { Mistake } from '../../../shared/values/mistake.ts';
import { type Argument, isProbe, type Outline, type Role, type Use, type Variable } from './outline.ts';
import type { Scope } from './scope.ts';

const isOwnFunction = ({ sets }: Variable): boolean => sets.length === 1 && sets[0].value === 'function';
const parameterAt = ({ params, rest }: Command, index: number): Command['params'][number] | undefined =>
  params[rest ? Math.min(index, params.length - 1) : index];

const OUTCOMES: Partial<Record<Role | 'set', string>> = {
  statement: 'so this does nothing',
  condition: 'so it always counts as true',
  operand: 'so this uses the function and not its result',
};

/** `step;`, `while not blocked do`, and `move(math.random)`. */
export function notCalled(use: Use, scope: Scope): Finding | undefined {
  const { variable, member, givenTo, line } = use;
  const isSelf = variable.isGlobal && variable.name === 'self';
  const command = member ? isSelf && scope.commands.get(member.name) : scope.command(variable);
  const isRandom = variable.isGlobal && /^math$/i.test(variable.name) && member?.name === 'random';
  if (!command && !isRandom && (member || !isOwnFunction(variable))) return undefined;

  const taker = givenTo && scope.command(givenTo.variable);
  const index = givenTo?.args!.findIndex((arg) => arg.kind === 'name' && arg.use === use) ?? -1;
  const wants = taker && parameterAt(taker, index)?.type;
  const isMisgiven =
    wants &&
    wants !== 'function' &&
    (!taker.shows || (command ? command.kind === 'read' : isRandom || variable.sets[0].returns));
  const outcome = OUTCOMES[isMisgiven ? 'operand' : (member ?? use).role];
  if (!outcome || isProbe(use)) return undefined;
  const name = member ? `${variable.name}.${member.name}` : variable.name;
  const needed = command ? command.params.filter(({ optional }) => !optional).map((param) => param.name) : [];
  const call = `${command ? command.name : name}(${needed.join(', ')})`;
  const text = isMisgiven && /^(text|string)$/.test(wants) ? ', or put text in quotes' : '';
  return {
    kind: 'not-called',
    line,
    message: `${name} is named but not called, ${outcome}. Add brackets, as in ${call}${text}`,
  };
}

/** `on("key", jump())`. */
export function calledAtOnce({ variable, role, givenTo, line }: Use, scope: Scope): Finding | undefined {
  const isTimer = /^set(Timeout|Interval)$/.test(givenTo?.variable.name ?? '');
  const taker = role === 'call' && givenTo && (isTimer ? scope.commands.get('task') : scope.command(givenTo.variable));
  if (!taker) return undefined;
  const index = givenTo.args!.findIndex((arg) => arg.kind === 'call' && arg.use.variable === variable);
  const givesNoFunction = scope.command(variable)
    ? scope.command(variable)!.returns !== 'any'
    : isOwnFunction(variable) && !variable.sets[0].returns;
  if (parameterAt(taker, index)?.type !== 'function' || !givesNoFunction) return undefined;
  const message = `${variable.name}(…) is called at once, and ${givenTo.variable.name}(…) needs a function to call later. Leave out the brackets, or put the call inside a function`;
  return { kind: 'called-at-once', line, message };
}

/** `blocked()` on a line of its own. */
export function unheededRead(
  { variable, role, isUnheeded, isProtected, line }: Use,
  scope: Scope,
): Finding | undefined {
  const command = role === 'call' && isUnheeded && !isProtected && scope.command(variable);
  if (!command || command.kind !== 'read') return undefined;
  const message = `${command.name} only gives an answer, and nothing uses it here. Test it with "if", or keep it in a variable`;
  return { kind: 'no-effect', line, message };
}

/** `square()`, where the script's own `square(size)` needs its size. */
export function missingArgument(
  { variable, args, line }: Use,
  { variables }: Outline,
  scope: Scope,
): Finding | undefined {
  if (!args || !isOwnFunction(variable) || args.some(({ kind }) => kind === 'spread') || args.at(-1)?.kind === 'call')
    return undefined;
  const [{ parameters = [], line: defined }] = variable.sets;
  const at = parameters[args.length] as number | undefined;
  const parameter = at !== undefined && variables.find(({ sets }) => sets[0]?.at === at && sets[0].value === 'bound');
  if (!parameter || parameter.sets.length > 1 || !parameter.reads.length) return undefined;
  const needsIt = (use: Use): boolean => {
    const taker = use.givenTo && scope.command(use.givenTo.variable);
    if (!taker) return use.role === 'operand' && !use.isEquated;
    const index = use.givenTo!.args!.findIndex((arg) => arg.kind === 'name' && arg.use === use);
    return !taker.shows && parameterAt(taker, index)?.optional === false;
  };
  const isTested = parameter.reads.some(
    ({ role, givenTo }) => role === 'condition' || role === 'probed' || (role === 'value' && !givenTo),
  );
  if (isTested || !parameter.reads.some(needsIt)) return undefined;
  const message = `${variable.name} needs a value for ${parameter.name}, as its definition on line ${defined} says. Give one between the brackets`;
  return { kind: 'argument', line, message };
}

/** Checks what the text shows of a command's arguments, in the way of the command itself. */
function checkShown(command: Command, args: readonly Argument[]): void {
  const values = args.map((arg) => (arg.kind === 'literal' ? arg.value : undefined));
  if (args.every(({ kind }) => kind === 'literal')) return checkArguments(command, values);
  for (const [index, arg] of args.entries()) {
    const param = parameterAt(command, index);
    if (arg.kind === 'spread') return;
    if (param && arg.kind === 'literal') checkParameter(command.name, param, arg.value);
  }
}

export function wrongArguments({ variable, args, line, isProtected }: Use, scope: Scope): Finding | undefined {
  const command = args && !isProtected && scope.command(variable);
  if (!command) return undefined;
  const { name, kind, permission = name } = command;
  const { allowed } = scope.setting;
  if (allowed && !allowed.includes(permission) && (kind === 'wait' || kind === 'instant') && name !== 'print') {
    const message = `${name} is not allowed here${allowed.length ? `. Use only ${allowed.join(', ')}` : ''}`;
    return { kind: 'not-allowed', line, message };
  }
  if (command.shows || command.checksItself) return undefined;
  try {
    checkShown(command, args);
    return undefined;
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    return {
      kind: 'argument',
      line,
      message: `${error.message}. It is called as ${describeCommand(command).signature}`,
    };
  }
}

/** A shape is filled only at `endFill`. */
export function unendedFill({ variable, role, line }: Use, { uses }: Outline, scope: Scope): Finding | undefined {
  if (role !== 'call' || scope.command(variable)?.name !== 'beginFill' || scope.readByOthers.has('endFill'))
    return undefined;
  if (uses.some((use) => use.variable.name === 'endFill' || use.member?.name === 'endFill')) return undefined;
  return { kind: 'no-effect', line, message: 'this shape is never filled: call endFill() after going round it' };
}
