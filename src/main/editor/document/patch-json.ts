// Edits JSON text to hold a new value. Comments and layout stay wherever nothing changed, and the only
// comments that are ever dropped are those inside a value that is removed.
import { getNodeValue, type Node, parseTree } from 'jsonc-parser';
import { getField, isRecord } from '../../../shared/values/values.ts';
import { isSame } from './equality.ts';
import { matchItems } from './match-items.ts';

const WIDTH = 100;
/** What can lie between two members, other than white space. */
const MARKS = /\/\/.*|\/\*[^]*?\*\/|,/g;

/** For each item of a list: its index in the text's list, or the text that it once had, or -1 if it is new. */
export type Origins = readonly (number | string)[];

/** An item or a property, with the white space and comments around it. Without `text`, it has been removed. */
interface Member {
  above: string;
  text?: string;
  beforeComma: string;
  restOfLine: string;
}

const entriesOf = (value: object): [string, unknown][] =>
  Object.entries(value).filter(([, part]) => part !== undefined);

function oneLine(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(oneLine).join(', ')}]`;
  if (!isRecord(value)) return JSON.stringify(value ?? null);
  const fields = entriesOf(value).map(([key, part]) => `${JSON.stringify(key)}: ${oneLine(part)}`);
  return fields.length ? `{ ${fields.join(', ')} }` : '{}';
}

/** A value that is short takes one line. A list of records, such as the actors, will grow, so each gets a line. */
export function formatJson(value: unknown, indent = '', step = '  '): string {
  const line = oneLine(value);
  const fits = indent.length + line.length <= WIDTH && !(Array.isArray(value) && value.some(isRecord));
  if (typeof value !== 'object' || !value || fits) return line;
  const inner = indent + step;
  const members = Array.isArray(value)
    ? value.map((item) => formatJson(item, inner, step))
    : entriesOf(value).map(([key, part]) => `${JSON.stringify(key)}: ${formatJson(part, inner, step)}`);
  return `${line[0]}\n${inner}${members.join(`,\n${inner}`)}\n${indent}${line.at(-1)}`;
}

/** Takes a list or record apart. `closing` is what lies before its last bracket. */
function membersOf(text: string, node: Node): { members: Member[]; closing: string; endsInComma: boolean } {
  const children = node.children!;
  let above = text.slice(node.offset + 1, children[0]?.offset ?? node.offset + node.length - 1);
  let endsInComma = false;
  const members = children.map(({ offset, length }, index) => {
    const gap = text.slice(offset + length, children[index + 1]?.offset ?? node.offset + node.length - 1);
    const comma = [...gap.matchAll(MARKS)].find(([mark]) => mark === ',')?.index;
    const rest = gap.slice((comma ?? -1) + 1);
    // Comments after the comma belong to this member if they end its line.
    const restOfLine = /^(?:[ \t]*(?:\/\/.*|\/\*(?:[^*]|\*(?!\/))*\*\/))*[ \t]*(?=\n)/.exec(rest)?.[0] ?? '';
    const member = {
      above,
      text: text.slice(offset, offset + length),
      beforeComma: gap.slice(0, comma ?? 0),
      restOfLine,
    };
    above = rest.slice(restOfLine.length);
    endsInComma = comma !== undefined;
    return member;
  });
  return { members, closing: above, endsInComma };
}

/** The comments around a removed member, in its place. */
function remainsOf({ above, beforeComma, restOfLine }: Member): Member[] {
  const beside = (beforeComma + restOfLine).trim();
  const comments = beside ? above + beside : above.trimEnd();
  return comments ? [{ above: comments, beforeComma: '', restOfLine: '' }] : [];
}

function join(members: Member[], closing: string, endsInComma: boolean): string {
  const last = members.findLastIndex(({ text }) => text !== undefined);
  let [joined, inComment] = ['', false];
  const add = (piece: string, isGap = true): void => {
    if (!piece) return;
    joined += inComment && !piece.startsWith('\n') ? `\n${piece}` : piece;
    const mark = isGap ? [...piece.matchAll(MARKS)].at(-1) : undefined;
    inComment = !!mark?.[0].startsWith('//') && mark.index + mark[0].length === piece.length;
  };
  for (const [index, { above, text, beforeComma, restOfLine }] of members.entries()) {
    add(above);
    add(text ?? '', false);
    add(beforeComma);
    if (text !== undefined && (index < last || endsInComma)) add(',');
    add(restOfLine);
  }
  add(closing);
  return inComment ? `${joined}\n` : joined;
}

class Patcher {
  private readonly step: string;

  constructor(
    private readonly text: string,
    private readonly origins: Readonly<Record<string, Origins>>,
  ) {
    this.step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  }

  /** The text that takes a node's place. `indent` is that of the line on which the node starts. */
  patch(node: Node, value: unknown, indent: string): string {
    const source = this.text.slice(node.offset, node.offset + node.length);
    if (isSame(getNodeValue(node), value)) return source;
    const isAlike = node.type === 'array' ? Array.isArray(value) : node.type === 'object' && isRecord(value);
    if (!isAlike || !source.slice(1, -1).trim()) return formatJson(value, indent, this.step);

    const { members, closing, endsInComma } = membersOf(this.text, node);
    const lineStarts = members.map(({ above }) => /\n([ \t]*).*$/.exec(above)?.[1]);
    const ownLines = members.length ? lineStarts.at(-1) : indent + this.step;
    const inner = lineStarts.find((start) => start !== undefined) ?? ownLines ?? indent;
    const added = (text: string): Member => ({
      above: ownLines === undefined ? ' ' : `\n${ownLines}`,
      text,
      beforeComma: '',
      restOfLine: '',
    });
    const edited = Array.isArray(value)
      ? this.items(node, members, value, inner, added)
      : this.properties(node, members, value as Record<string, unknown>, inner, added);
    if (!edited.length && !closing.trim()) return source[0] + source.at(-1)!;
    // On one line, the space after the opening bracket stays as it was, whichever member comes first.
    if (members.length && edited[0] && !/\S|\n/.test(members[0].above + edited[0].above)) {
      for (const member of edited.slice(1)) member.above ||= ' ';
      edited[0].above = members[0].above;
    }
    return source[0] + join(edited, closing, endsInComma) + source.at(-1)!;
  }

  private items(
    node: Node,
    old: Member[],
    items: unknown[],
    indent: string,
    added: (text: string) => Member,
  ): Member[] {
    const children = node.children!;
    const isTopLevel = node.parent?.type === 'property' && !node.parent.parent!.parent;
    const given = isTopLevel ? getField(this.origins, node.parent!.children![0].value as string) : undefined;
    const origins = given ?? matchItems(children.map(getNodeValue), items);
    const kept = new Set(origins);
    const remainsFrom = (start: number): Member[] => {
      let end = start;
      while (end < old.length && !kept.has(end)) end++;
      return old.slice(start, end).flatMap(remainsOf);
    };
    const edited = items.flatMap((item, index) => {
      const origin = origins[index];
      if (typeof origin === 'string') return [added(patchJson(origin, item))];
      if (origin < 0) return [added(formatJson(item, indent, this.step))];
      return [{ ...old[origin], text: this.patch(children[origin], item, indent) }, ...remainsFrom(origin + 1)];
    });
    return [...remainsFrom(0), ...edited];
  }

  private properties(
    node: Node,
    old: Member[],
    record: Record<string, unknown>,
    indent: string,
    added: (text: string) => Member,
  ): Member[] {
    const wanted = new Map(entriesOf(record));
    const edited = node.children!.flatMap(({ offset, children }, index) => {
      const [{ value: key }, child] = children!;
      const value = wanted.get(key as string);
      if (!wanted.delete(key as string)) return remainsOf(old[index]);
      return [{ ...old[index], text: this.text.slice(offset, child.offset) + this.patch(child, value, indent) }];
    });
    const more = [...wanted].map(([key, value]) => `${JSON.stringify(key)}: ${formatJson(value, indent, this.step)}`);
    return [...edited, ...more.map(added)];
  }
}

/**
 * `text` is valid, and its lines end in LF. `origins` says, for lists that are fields of the whole
 * value, which item is which. In other lists that is worked out from what the items hold.
 */
export function patchJson(text: string, value: unknown, origins: Readonly<Record<string, Origins>> = {}): string {
  const root = parseTree(text, [], { allowTrailingComma: true })!;
  const patched = new Patcher(text, origins).patch(root, value, '');
  return text.slice(0, root.offset) + patched + text.slice(root.offset + root.length);
}
