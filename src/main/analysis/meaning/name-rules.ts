import { assignableFields, handleFields } from '../../../shared/actor-fields.ts';
import type { Finding } from '../../../shared/script-setting.ts';
import { suggest } from '../../../shared/values/suggest.ts';
import { getField } from '../../../shared/values/values.ts';
import { belongsTo, lackIn } from './dialect-rules.ts';
import type { Outline, Use, Variable } from './outline.ts';
import type { Scope } from './scope.ts';

/** A variable that is set in more places than this is taken to have a first value. */
const MOST_UPDATES = 20;

const AI_FUNCTIONS = ['wander', 'chase', 'meet', 'keyboard', 'patrol'];

/** The words that other turtles and robots know, by the command that does the same here. */
const SYNONYMS: Readonly<Record<string, readonly [command: string, advice: string]>> = {
  forward: ['move', 'To go forward, use move(distance)'],
  back: ['move', 'To go backward, use move(-distance)'],
  backward: ['move', 'To go backward, use move(-distance)'],
  walk: ['step', 'To go one tile, use step()'],
  left: ['turn', 'To turn left, use turn(-90)'],
  right: ['turn', 'To turn right, use turn(90)'],
  repeat: ['wait', 'To repeat something, use a "for" loop'],
  rotate: ['turn', 'Use turn(degrees)'],
  sleep: ['wait', 'Use wait(seconds)'],
  delay: ['wait', 'Use wait(seconds)'],
  circle: ['moveArc', 'To go round a circle, use moveArc(radius, 360)'],
  arc: ['moveArc', 'Use moveArc(radius, degrees)'],
  setheading: ['turnTo', 'Use turnTo(degrees)'],
  setpos: ['moveTo', 'Use moveTo(x, y)'],
  fillcolor: ['beginFill', 'Give the colour to beginFill, as in beginFill("gold")'],
  stamp: ['penStamp', 'Use penStamp()'],
  hideturtle: ['penDown', 'To hide the actor, write self.visible = false'],
  input: ['askText', 'To ask a question, use askText or askNumber'],
  prompt: ['askText', 'To ask a question, use askText or askNumber'],
  textinput: ['askText', 'To ask a question, use askText(question)'],
  numinput: ['askNumber', 'To ask for a number, use askNumber(question)'],
  alert: ['say', 'To show a message, use say or print'],
};

/** Why a name has no value here, and what to do about it. */
function remedy({ variable: { name }, role, givenTo, line }: Use, { variables }: Outline, scope: Scope): string {
  const { dialect, setting } = scope;
  const namesakes = variables.filter((other) => other.name === name && !other.isGlobal && other.sets.length);
  const made = (namesakes.findLast(({ sets }) => sets[0].line <= line) ?? namesakes[0])?.sets[0];
  if (made && made.line > line)
    return ` here: it is made on line ${made.line}, below. Move that definition above this line`;
  if (made)
    return ` here: the ${name} of line ${made.line} exists only inside its own block. Make it before that block, with "${dialect.declaration} ${name}"`;

  const takes = givenTo && scope.command(givenTo.variable)?.params[0]?.type;
  const quoted = `. If it is meant as text, put it in quotes: "${name}"`;
  const lacking = role === 'call' || role === 'owner' ? lackIn(name, scope) : undefined;
  if (lacking) return lacking;
  const foreign = getField(dialect.foreignNames, name);
  if (foreign) return `. ${dialect.name} uses ${foreign}`;
  if (role !== 'call' && handleFields.includes(name)) return `. For the actor's own, write self.${name}`;
  if (takes === 'direction') return quoted;
  if (givenTo?.variable.name === 'turn' && /^(left|right)$/.test(name)) return `. ${SYNONYMS[name][1]}`;
  const [command, advice] = getField(SYNONYMS, name.replace(/^(turn|move|go)_?(?=\w{4})/i, '').toLowerCase()) ?? [];
  if (role === 'call' && command && (setting.allowed?.includes(command) ?? true)) return `. ${advice}`;
  if (AI_FUNCTIONS.includes(name) && role === 'call')
    return '. It is a function of the module "stagecue/ai", which must be loaded first';
  const style = Object.entries(dialect.builtInModules).find(([, { sets }]) => sets.includes(name));
  if (style) return belongsTo(style[0]);

  const own = variables.filter(({ sets }) => sets.length).map((other) => other.name);
  const isText = takes === 'text' || takes === 'string';
  const near = suggest(name, isText ? own : [...own, ...scope.builtIn, ...scope.setByOthers]);
  if (near || isText) return near || quoted;
  if (role === 'call') return `. Check its spelling, or define it first: function ${name}() …`;
  return `: it is read, and never set. Give it a value first, as in "${dialect.declaration} ${name} = …"${takes ? '' : ', or put text in quotes'}`;
}

export const isNeverSet = ({ name, isGlobal, sets }: Variable, scope: Scope): boolean =>
  isGlobal && !sets.length && !scope.provides(name);

/** `count = count + 1`, where nothing gives it a first value. */
const lacksStart = ({ variable: { name, isGlobal, sets, reads }, feedsItself, role }: Use, scope: Scope): boolean =>
  isGlobal &&
  feedsItself &&
  role === 'operand' &&
  !scope.provides(name) &&
  sets.length <= MOST_UPDATES &&
  sets.every(({ line }) => reads.some((read) => read.feedsItself && read.line === line && read.role === 'operand'));

export function undefinedName(use: Use, outline: Outline, scope: Scope): Finding | undefined {
  const { variable, line } = use;
  const { name } = variable;
  if (lacksStart(use, scope)) {
    const mend = assignableFields.includes(name)
      ? `For the actor's own, write self.${name}`
      : `Set it first, above this line: ${scope.dialect.declaration} ${name} = 0`;
    return { kind: 'never-set', line, message: `${name} is not defined: it has no value to start from. ${mend}` };
  }
  if (!isNeverSet(variable, scope)) return undefined;
  return { kind: 'never-set', line, message: `${name} is not defined${remedy(use, outline, scope)}` };
}

/** The script's own lines run from the top, so a use there cannot come before every definition. */
export function usedTooSoon({ variable, role, line, at, inFunction, inLoop }: Use, scope: Scope): Finding | undefined {
  const { name, isGlobal, isHoisted, sets } = variable;
  if (inFunction || isHoisted || !sets.length || (isGlobal && scope.provides(name))) return undefined;
  if (role === 'probed' || role === 'condition' || (inLoop && role !== 'call')) return undefined;
  if (sets.some((set) => set.inFunction || set.at <= at || set.line === line || (inLoop && set.inLoop)))
    return undefined;
  const message = `${name} is ${role === 'call' ? 'called' : 'used'} before it is defined, on line ${sets[0].line}. A script runs from the top, so move that definition above this line`;
  return { kind: 'before-definition', line, message };
}

/** `self.sped`, which reads as nothing. */
export function unknownField({ variable, member, line }: Use, scope: Scope): Finding | undefined {
  if (variable.name !== 'self' || !variable.isGlobal || !member) return undefined;
  const { name, role } = member;
  if (role === 'call' && assignableFields.includes(name))
    return {
      kind: 'argument',
      line,
      message: `${name} is a field, and cannot be called. To change it, write self.${name} = …`,
    };
  if (role !== 'operand' && role !== 'value') return undefined;
  if (handleFields.includes(name) || scope.commands.has(name)) return undefined;
  const hint =
    suggest(name, handleFields) || (member.role === 'operand' && `. Keep your own data in self.props.${name}`);
  return hint ? { kind: 'never-set', line, message: `an actor has no field "${name}"${hint}` } : undefined;
}

/** `speed = 500`, and `move = 10`. */
export function idleVariable(variable: Variable, scope: Scope): Finding | undefined {
  const { name, isGlobal, sets, reads } = variable;
  if (!sets.length || scope.exposes(variable) || sets.some(({ value }) => value === 'bound' || value === 'function'))
    return undefined;
  const { line } = sets[0];
  const isRead = reads.some(({ feedsItself }) => !feedsItself);
  if (!isRead && assignableFields.includes(name) && (isGlobal || name.length > 1)) {
    const message = `this sets a variable called ${name}, which nothing reads. To change the actor, write self.${name} = …`;
    return { kind: 'variable-for-field', line, message };
  }
  const command = scope.commands.get(name);
  if (!command || sets.some(({ value }) => value !== 'literal')) return undefined;
  const call = reads.find(({ role }) => role === 'call');
  if (call) {
    const message = `${name} is no longer the command, since line ${line} gives that name a value. Choose another name for the variable`;
    return { kind: 'not-called', line: call.line, message };
  }
  if (isRead || !isGlobal || command.kind !== 'wait') return undefined;
  return {
    kind: 'not-called',
    line,
    message: `this makes a variable, and does not call ${name}. Write ${name}(…), with no "="`,
  };
}

/** `while i < 4 do move(10) end`. */
export function unchangingLoops({ loops, uses }: Outline, scope: Scope): Finding[] {
  const variableAt = new Map(uses.map(({ at, variable }) => [at, variable]));
  return loops.flatMap(({ line, from, to, compares = [] }) => {
    const variables = compares.flatMap((at) => variableAt.get(at) ?? []);
    const isFixed = (variable: Variable): boolean =>
      variable.sets.length > 0 &&
      !scope.exposes(variable) &&
      !scope.setByOthers.has(variable.name) &&
      variable.sets.every(
        (set, index) => (set.at <= from || set.at > to) && (!set.inFunction || (!index && !variable.isGlobal)),
      );
    if (!variables.length || !variables.every(isFixed)) return [];
    const { name } = variables[0];
    const message = `nothing in this loop changes ${name}, so once it starts it never ends. Change it inside the loop, as in ${name} = ${name} + 1`;
    return { kind: 'condition' as const, line, message };
  });
}

/** A script that only defines functions. */
export function neverCalled({ variables, acts }: Outline, scope: Scope): Finding | undefined {
  const functions = variables.filter(({ sets }) =>
    sets.some(({ value, inFunction }) => value === 'function' && !inFunction),
  );
  if (acts || scope.isOpen || functions.some((each) => scope.exposes(each))) return undefined;
  const unused = functions.findLast(({ reads }) => !reads.length) ?? functions.at(-1);
  if (!unused) return undefined;
  const { name, sets } = unused;
  const message = `${name} is defined but never called, so this script does nothing. Add ${name}() on a line below its definition`;
  return { kind: 'never-called', line: sets[0].line, message };
}
