import type { Language } from '../../shared/actor-spec.ts';
import { describeCommand, type Described, describedCommands } from '../../shared/signatures.ts';
import type { Actor, Stage } from '../index.ts';

/** Where a script runs. A module has no actor, and a scene that is still loading has no stage. */
export interface ScriptContext {
  readonly stage?: Stage;
  readonly actor?: Actor;
}

export const keywords: Readonly<Record<Language, readonly string[]>> = {
  lua: 'and break do else elseif end false for function goto if in local nil not or repeat return then true until while'.split(
    ' ',
  ),
  js: `async await break case catch class const continue default delete do else export extends false finally for from
    function if import in instanceof let new null of return static super switch this throw true try typeof undefined
    var void while yield`.split(/\s+/),
};

/** The built-in commands and the host's, less those that the actor may not give. */
export function commandsFor({ stage, actor }: ScriptContext): Described[] {
  const all = [...describedCommands, ...(stage?.hostCommands.map(describeCommand) ?? [])];
  const { commands: allowed, directs, forbids } = actor?.scriptOptions ?? {};
  const mayGive = ({ name, kind }: Described): boolean => {
    if (forbids?.includes(name)) return false;
    if (kind === 'task' && name === 'takeOver') return !allowed && directs !== false;
    const needsNoLeave = kind === 'read' || (kind === 'task' && name !== 'instantly') || name === 'print';
    return !allowed || allowed.includes(name) || needsNoLeave;
  };
  // A host's command takes the place of the built-in one of its name.
  return [...new Map(all.map((command) => [command.name, command])).values()].filter(mayGive);
}

/** The variables that hold the script's own actor. */
export function selfNames({ actor }: ScriptContext): string[] {
  const identifier = actor?.scriptOptions.identifier;
  return identifier ? ['self', identifier] : ['self'];
}
