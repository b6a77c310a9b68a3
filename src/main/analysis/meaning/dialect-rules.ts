// Programs that were written for another system, and use what its dialect lacks or a dialect that is not turned on.
import type { Finding } from '../../../shared/script-setting.ts';
import type { Use } from './outline.ts';
import type { Scope } from './scope.ts';

/** What follows "… is not defined", if a dialect that is turned on leaves this global or member out. */
export function lackIn(name: string, { builtInModules, dialect }: Scope): string | undefined {
  for (const module of builtInModules) {
    const lack = dialect.builtInModules[module].lacks?.find(([names]) => names.includes(name));
    if (lack) return `: the dialect "${module}" leaves it out. ${lack[1]}`;
  }
  return undefined;
}

export const belongsTo = (module: string): string =>
  `. It belongs to the dialect "${module}", which a scene turns on with "compat"`;

/** `turtle.refuel()`, or `os.pullEvent()` without its dialect. */
export function missingMember({ variable, member, line }: Use, scope: Scope): Finding | undefined {
  if (member?.role !== 'call' || !variable.isGlobal || variable.sets.length || !scope.provides(variable.name))
    return undefined;
  const name = `${variable.name}.${member.name}`;
  const home = Object.entries(scope.dialect.builtInModules).find(([, { adds }]) => adds?.includes(name))?.[0];
  const reason = home && !scope.builtInModules.has(home) ? belongsTo(home) : lackIn(name, scope);
  // A script may supply the member itself, or ask whether it exists.
  if (!reason || variable.reads.some((read) => read.member?.name === member.name && read.member.role !== 'call'))
    return undefined;
  return { kind: 'never-set', line, message: `${name} is not defined${reason}` };
}
