/**
 * Keeps compiled code on its author's lines. The printer marks the line that a piece comes from, and `settle` breaks
 * lines to match. Only code that is written twice gets ahead of its source, and the map leads back from there.
 */
export class LineMarks {
  private readonly fence: string;

  constructor(text: string) {
    let number = 0;
    while (text.includes(`\uE000${number}\uE001`)) number++;
    this.fence = `\uE000${number}\uE001`;
  }

  /** It may become a line break, so it must stand where one changes nothing. */
  mark(line: number): string {
    return this.fence + line + this.fence;
  }

  /** Returns the code, and the source's line for each of its own. Engines differ in what they count as a `lineEnd`. */
  settle(marked: string, lineEnd: RegExp): { code: string; lines: number[] } {
    const lines = [0, 1];
    let line = 1;
    const pieces = marked.split(this.fence).map((piece, index) => {
      if (index % 2 === 0) {
        for (const end of piece.match(lineEnd) ?? []) lines.push(end === '\n' ? ++line : line);
        return piece;
      }
      const before = lines.length;
      if (Number(piece) < line) lines.push((line = Number(piece)));
      while (line < Number(piece)) lines.push(++line);
      return '\n'.repeat(lines.length - before);
    });
    return { code: pieces.join(''), lines };
  }
}
