// The Vite client's typings, and the reference page, which comes from the command table.
import { type Described, describedCommands } from '../src/shared/signatures.ts';
import { choices } from '../src/shared/typings.ts';

export const viteClientTypings = `declare module '*?script' {
  const script: Required<import('stagecue').Script>;
  export default script;
}

declare module 'virtual:stagecue/hot' {
  /** Reloads this stage's files as they are saved. Returns the function that stops that. */
  export function hotReload(stage: import('stagecue').Stage, onError?: (error: Error) => void): () => void;
}
`;

export function commandReference(): string {
  const kindOf = ({ waits, kind }: Described): string => (waits ? 'waits' : kind);
  const rows = describedCommands.map((command) => `| \`${command.signature}\` | ${kindOf(command)} | ${command.doc} |`);
  return `# Commands

<!-- Made from the command table by "npx vitest run reference -u". -->

The same in Lua and JavaScript. [Scripts](scripts.md) explains the kinds.

| Command | Kind | What it does |
| --- | --- | --- |
${rows.join('\n')}

A direction is ${choices('direction').replaceAll('|', ', ')}. An easing is ${choices('easing').replaceAll('|', ', ')}.
`;
}
