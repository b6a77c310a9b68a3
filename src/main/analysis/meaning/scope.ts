import { builtInCommands, type Command } from '../../../shared/commands.ts';
import type { ScriptSetting } from '../../../shared/script-setting.ts';
import type { Dialect, Outline, Variable } from './outline.ts';

const GLOBALS_COMMENT = /(?:--|\/\/) *stagecue: *globals +([\w$, ]+)/g;

/** By name. A host's command takes the place of a built-in one. */
export const commandsOf = ({ hostCommands = [] }: ScriptSetting): Map<string, Command> =>
  new Map(
    [...builtInCommands, ...hostCommands].filter(({ hidden }) => !hidden).map((command) => [command.name, command]),
  );

/** What `require("lib.a")`, `import './a.js'` and the file `lib/a.lua` have in common. */
const stemOf = (name: string): string => name.replace(/(\/(init|index))?\.(lua|m?js)$/, '').replace(/^.*[./]/, '');

/** The names that a script gets from outside itself, and those of its own that others use. */
export class Scope {
  readonly commands: ReadonlyMap<string, Command>;
  readonly isOpen: boolean;
  /** The globals that the language or the host gives it. */
  readonly builtIn: ReadonlySet<string>;
  readonly setByOthers = new Set<string>();
  readonly readByOthers = new Set<string>();
  /** The library's own modules that are loaded. */
  readonly builtInModules = new Set<string>();

  /** `outlineOf` gives nothing for a text that cannot be read. */
  constructor(
    source: string,
    outline: Outline,
    readonly setting: ScriptSetting,
    readonly dialect: Dialect,
    modules: readonly (readonly [file: string, text: string])[],
    outlineOf: (text: string) => Outline | undefined,
  ) {
    this.commands = commandsOf(setting);
    this.builtIn = new Set([...this.commands.keys(), ...dialect.globals, ...(setting.globals ?? [])]);
    for (const [, names] of source.matchAll(GLOBALS_COMMENT))
      for (const name of names.split(/[, ]+/)) for (const set of [this.setByOthers, this.readByOthers]) set.add(name);

    let isOpen = !!setting.isOpen || outline.isDynamic;
    const [texts, loaded] = [new Set(setting.siblings), new Set<string>()];
    const load = (name: string): void => {
      if (loaded.has(name)) return;
      loaded.add(name);
      const own = name.startsWith('stagecue') && Object.hasOwn(dialect.builtInModules, stemOf(name));
      const { sets = [], calls = [] } = own ? dialect.builtInModules[stemOf(name)] : {};
      if (own) this.builtInModules.add(stemOf(name));
      for (const each of sets) this.setByOthers.add(each);
      for (const each of calls) this.readByOthers.add(each);
      const found = modules.filter(([file]) => !name || stemOf(file) === stemOf(name));
      for (const [, text] of found) texts.add(text);
    };
    for (const name of [...(setting.init ?? []), ...outline.imports]) load(name);
    for (const text of texts) {
      const other = text === source ? undefined : outlineOf(text);
      isOpen ||= text !== source && (!other || other.isDynamic);
      for (const { name, isGlobal, isHoisted, sets, reads } of other?.variables ?? []) {
        if ((isGlobal || isHoisted) && sets.length) this.setByOthers.add(name);
        if (isGlobal && reads.length) this.readByOthers.add(name);
      }
      other?.imports.forEach(load);
    }
    this.isOpen = isOpen;
  }

  /** The command that a variable holds, unless a script has given the name a meaning of its own. */
  command({ name, isGlobal, sets }: Variable): Command | undefined {
    return isGlobal && !sets.length && !this.setByOthers.has(name) ? this.commands.get(name) : undefined;
  }

  /** Whether something outside the script is known to give a global its value. */
  provides(name: string): boolean {
    return this.builtIn.has(name) || this.setByOthers.has(name);
  }

  /** Whether something outside the script may read a variable. */
  exposes({ name, isGlobal, isHoisted }: Variable): boolean {
    return (isGlobal || !!isHoisted) && (this.isOpen || this.readByOthers.has(name));
  }
}
