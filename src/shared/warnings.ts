import type { Problem } from './values/mistake.ts';

interface Warning extends Problem {
  readonly actor: { readonly name: string } | undefined;
}

/**
 * What tells warnings apart for a console, which shows each once. A script's goes by its line. One
 * line of a scene's file may hold many things, so there the message counts too.
 */
export function placeOfWarning({ actor, file, line, message }: Warning): string {
  return `${file}:${line}${actor ? '' : ` ${message}`}`;
}

export function warningText({ actor, file, line, message }: Warning): string {
  return `${file}${line ? `:${line}` : ''}: warning: ${message}${actor ? ` (${actor.name})` : ''}`;
}
