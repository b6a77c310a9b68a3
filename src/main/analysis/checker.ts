import { plainText } from '../../shared/paths.ts';
import type { Finding, ScriptSetting } from '../../shared/script-setting.ts';
import { IGNORE_COMMENT } from './meaning/remarks.ts';
import type { Grammar } from './meaning/grammar.ts';
import {
  calledAtOnce,
  missingArgument,
  notCalled,
  unendedFill,
  unheededRead,
  wrongArguments,
} from './meaning/call-rules.ts';
import { misspeltKey } from './meaning/key-rules.ts';
import { missingMember } from './meaning/dialect-rules.ts';
import {
  idleVariable,
  neverCalled,
  unchangingLoops,
  undefinedName,
  unknownField,
  usedTooSoon,
} from './meaning/name-rules.ts';
import { isProbe, type Outline, type Use } from './meaning/outline.ts';
import { commandsOf, Scope } from './meaning/scope.ts';
import { diagnose, type Stop } from './syntax/diagnose.ts';

/** A longer script is not looked at, since that would hold up the page. */
export const LONGEST_CHECKED = 100_000;
const MOST_FINDINGS = 20;
/** The readings that are kept, for the modules that many scripts share and the faults of a crowd. */
const MOST_KEPT = 64;

/** An engine's words for a value that is not there, or is of the wrong kind. */
const ABOUT_A_VALUE =
  /^attempt to |^bad argument|^'for' |^bad 'for'|is not defined|not initialized|before initialization|^TypeError: |, got (nothing|a function|NaN)|must be a function, got /;

/** A script's outline, and the names round it. */
export interface Survey {
  readonly outline: Outline;
  readonly scope: Scope;
  /** Whether a comment asks for no warnings on a line. */
  ignores(line: number): boolean;
}

interface Reading {
  readonly source: string;
  readonly outline?: Outline;
  readonly error?: Finding;
  /** By the fault's line and message. */
  explained?: Map<string, Pick<Finding, 'line' | 'message'> | undefined>;
}

/** Finds and explains the mistakes in scripts of one language. */
export class Checker {
  private readonly readings = new Map<string, Reading>();

  constructor(private readonly grammar: Grammar) {}

  /** A script's syntax error, or else its warnings in the order of their lines. */
  check(text: string, setting: ScriptSetting): Finding[] {
    const survey = this.survey(text, setting);
    if (!survey) return [this.read(text, setting).error ?? []].flat();
    const { outline, scope, ignores } = survey;
    const found = new Map<string, Finding>();
    const add = (finding: Finding | undefined): void => {
      if (finding && !ignores(finding.line)) found.set(`${finding.line} ${finding.message}`, finding);
    };
    [...outline.findings, ...unchangingLoops(outline, scope)].forEach(add);
    const explained = new Set(outline.findings.map(({ line }) => line));
    // A name is reported once, and not at all in a script that asks whether it exists.
    const passed = new Set(outline.uses.filter(isProbe).map(({ variable }) => variable));
    for (const use of outline.uses) {
      if (found.size >= MOST_FINDINGS) break;
      add(notCalled(use, scope) ?? calledAtOnce(use, scope) ?? wrongArguments(use, scope));
      add(unheededRead(use, scope) ?? missingArgument(use, outline, scope) ?? misspeltKey(use, scope));
      if (scope.isOpen || use.isProtected || passed.has(use.variable) || explained.has(use.line)) continue;
      const unset = undefinedName(use, outline, scope) ?? usedTooSoon(use, scope);
      if (unset) passed.add(use.variable);
      add(unset ?? unknownField(use, scope) ?? missingMember(use, scope) ?? unendedFill(use, outline, scope));
    }
    for (const variable of outline.variables) add(idleVariable(variable, scope));
    if (!found.size) add(neverCalled(outline, scope));
    return [...found.values()].sort((a, b) => a.line - b.line).slice(0, MOST_FINDINGS);
  }

  /** Puts an engine's error in a learner's words, if the script shows its cause. */
  explain(
    text: string,
    line: number,
    message: string,
    setting: ScriptSetting,
  ): Pick<Finding, 'line' | 'message'> | undefined {
    const reading = this.read(text, setting);
    const { source, outline, error } = reading;
    if (!outline) return this.grammar.isSyntaxError(message) ? error : undefined;
    if (!ABOUT_A_VALUE.test(message)) return undefined;
    const key = `${line} ${message}`;
    if ((reading.explained ??= new Map()).size > MOST_KEPT) reading.explained.clear();
    if (!reading.explained.has(key)) {
      const cause = this.causeOf(outline, this.scopeOf(source, outline, setting), line, message);
      reading.explained.set(key, cause ? { line, message: cause } : undefined);
    }
    return reading.explained.get(key);
  }

  /** An engine's error, with what usually mends one of its kind. */
  advise(message: string): string {
    const advice = this.grammar.dialect.advice.find(([kind]) => kind.test(message));
    return advice && !message.includes('(did you mean') ? `${message}. ${advice[1]}` : message;
  }

  /** Nothing for a script that cannot be read. */
  survey(text: string, setting: ScriptSetting): Survey | undefined {
    const { source, outline } = this.read(text, setting);
    if (!outline) return undefined;
    const lines = source.split('\n');
    const ignores = (line: number): boolean => IGNORE_COMMENT.test(lines[line - 1]);
    return { outline, scope: this.scopeOf(source, outline, setting), ignores };
  }

  private causeOf(outline: Outline, scope: Scope, line: number, message: string): string | undefined {
    const named = /\((?:global|local|upvalue) '(\w+)'\)|^(?:\w+Error: )?'?([\w$]+)'? is not |access '([\w$]+)'/
      .exec(message)
      ?.slice(1)
      .find(Boolean);
    const isMissing = /\bnil\b|nothing|NaN|undefined|not defined|initializ/.test(message);
    const ruleOn = (use: Use): Finding | undefined =>
      calledAtOnce(use, scope) ??
      (message.includes(`(field '${use.member?.name}')`) ? missingMember(use, scope) : undefined) ??
      (/call a |not a function/.test(message) && use.member?.role === 'call' ? unknownField(use, scope) : undefined) ??
      (/function (value|with)|with function|a function$|NaN/.test(message) ? notCalled(use, scope) : undefined) ??
      (isMissing && use.role !== 'probed' && use.role !== (named ? '' : 'condition')
        ? (undefinedName(use, outline, scope) ??
          usedTooSoon(use, scope) ??
          laterDefinition(use, named) ??
          unknownField(use, scope))
        : undefined);
    const uses = outline.uses
      .filter((use) => use.line === line && (named ?? use.variable.name) === use.variable.name)
      .slice(0, MOST_FINDINGS);
    const finding =
      outline.findings.find((each) => each.line === line && each.kind !== 'wraps') ??
      uses.map(ruleOn).find(Boolean) ??
      uses
        .map(({ variable }) => idleVariable(variable, scope))
        .find((each) => each?.line === line && each.kind === 'not-called');
    // A command's own complaint is already plain, so the cause is added to it.
    return finding && (/^\w+: .*, got /.test(message) ? `${message}, because ${finding.message}` : finding.message);
  }

  private scopeOf(source: string, outline: Outline, setting: ScriptSetting): Scope {
    const { dialect, extension } = this.grammar;
    const isNeeded = outline.imports.length || setting.init?.length || setting.siblings?.length;
    const modules = isNeeded ? Object.entries(setting.modules ?? {}).filter(([file]) => extension.test(file)) : [];
    return new Scope(source, outline, setting, dialect, modules, (text) => this.read(text, setting).outline);
  }

  private read(text: string, setting: ScriptSetting): Reading {
    if (text.length > LONGEST_CHECKED) return { source: text };
    const key = setting.lua + text;
    const reading = this.readings.get(key) ?? this.parse(plainText(text).replace(/^#!.*/, ''), setting);
    this.readings.delete(key);
    this.readings.set(key, reading);
    if (this.readings.size > MOST_KEPT) this.readings.delete(this.readings.keys().next().value!);
    return reading;
  }

  private parse(source: string, setting: ScriptSetting): Reading {
    const { grammar } = this;
    try {
      const parsed = grammar.parse(source, setting);
      if (!parsed.stop) return { source, outline: grammar.outline(parsed.tree, source, setting) };
      const retry = (text: string): Stop | undefined => grammar.parse(text, setting).stop;
      return { source, error: diagnose(source, parsed.stop, grammar.syntax, commandsOf(setting), retry) };
    } catch (error) {
      // The engine has its own words for a script that is nested too deeply. Firefox calls this an InternalError.
      if (!/^(Range|Internal)Error$/.test((error as Error).name)) throw error;
      return { source };
    }
  }
}

/** Inside a function, only running shows that a call has come before its definition. */
function laterDefinition({ variable: { name, sets }, line }: Use, named: string | undefined): Finding | undefined {
  if (name !== named || sets.length !== 1 || sets[0].value !== 'function' || sets[0].inFunction) return undefined;
  const message = `${name} is called before it is defined, on line ${sets[0].line}. Move that definition above the line that starts this call`;
  return { kind: 'before-definition', line, message };
}
