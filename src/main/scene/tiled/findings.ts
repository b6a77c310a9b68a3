import type { Place, Problem } from '../../../shared/values/mistake.ts';

/** A part of a map, as a message names it. */
export interface Origin extends Place {
  /** Such as `layer "Roofs"`. */
  readonly title: string;
}

const MOST_ALIKE = 50;

/** A map's warnings. Past a number of parts with the same one, the rest are only counted. */
export class Findings {
  private readonly byMessage = new Map<string, Set<Origin>>();

  add(origin: Origin, message: string): void {
    this.byMessage.set(message, (this.byMessage.get(message) ?? new Set<Origin>()).add(origin));
  }

  list(): Problem[] {
    const problems = [...this.byMessage].flatMap(([message, origins]) =>
      [...origins].slice(0, MOST_ALIKE).map(({ file, line, title }, index) => {
        const more = index === MOST_ALIKE - 1 ? origins.size - MOST_ALIKE : 0;
        return { file, line, message: `${title}${more ? `, and ${more} more` : ''}: ${message}` };
      }),
    );
    return problems.sort((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1));
  }
}
