import { strFromU8, strToU8 } from 'fflate';
import luaparse from 'luaparse';
import { SourceError } from '../../../shared/values/mistake.ts';
import { setField } from '../../../shared/values/values.ts';
import { DEEPEST, tooDeep } from '../files/nesting.ts';
import { type RawFile, Reference } from './raw-file.ts';

interface Token {
  readonly type: number;
  readonly value: unknown;
  readonly line: number;
}

const { tokenTypes: Types } = luaparse as unknown as { tokenTypes: Record<string, number> };

/**
 * Reads Tiled's Lua export, which is one table of constants. It is never run. It is read token by
 * token, since a syntax tree would take a hundred times the room of a map's numbers.
 */
export function readLua(file: string, text: string): RawFile {
  const lines = new WeakMap<object, number>();
  // The lexer takes text as bytes, one to a character.
  const options = { wait: true, luaVersion: '5.3', encodingMode: 'pseudo-latin1', comments: false } as const;
  const lexer = luaparse.parse(strFromU8(strToU8(text), true), options);
  let token = lex();

  function refuse(message: string, line = token.line): never {
    throw new SourceError({ file, line, message });
  }
  function lex(): Token {
    try {
      return lexer.lex();
    } catch (error) {
      const { line = 1, message } = error as { line?: number; message: string };
      const cause = error instanceof SyntaxError ? message.replace(/^\[.*?\] /, '') : 'a character is out of place';
      return refuse(`this is not valid Lua: ${cause}`, line);
    }
  }
  function next(): Token {
    const taken = token;
    token = lex();
    return taken;
  }
  function takes(mark: string): boolean {
    return token.value === mark && token.type !== Types.StringLiteral && !!next();
  }
  function expect(mark: string): void {
    if (takes(mark)) return;
    const found = token.type === Types.EOF ? 'the end of the file' : JSON.stringify(token.value);
    refuse(`a Tiled map in Lua holds only tables and constants: expected "${mark}", got ${found}`);
  }

  function readValue(depth: number): unknown {
    const { type } = token;
    if (type === Types.NumericLiteral || type === Types.BooleanLiteral) return next().value;
    if (type === Types.StringLiteral) return strFromU8(strToU8(next().value as string, true));
    if (takes('nil')) return undefined;
    if (depth > DEEPEST) refuse(tooDeep());
    if (takes('-')) return -(readValue(depth + 1) as number);
    if (token.value === '{') return readTable(depth + 1);
    return refuse(
      type === Types.EOF
        ? 'this is not valid Lua: the file ends too soon'
        : 'a Tiled map in Lua holds only tables and constants, not code',
    );
  }

  function readTable(depth: number): unknown {
    const { line } = next();
    const items: unknown[] = [];
    const record: Record<string, unknown> = {};
    let [keys, hasPlainId] = [0, false];
    while (!takes('}')) {
      const isPlain = token.type === Types.Identifier;
      if (isPlain || takes('[')) {
        const key = String(isPlain ? next().value : readValue(depth));
        if (!isPlain) expect(']');
        expect('=');
        setField(record, key, readValue(depth));
        keys++;
        hasPlainId ||= isPlain && key === 'id';
      } else items.push(readValue(depth));
      if (keys && items.length) refuse('a table mixes items and named keys');
      if (takes(',') || takes(';')) continue;
      expect('}');
      break;
    }
    if (!keys) return items;
    // A reference is { id = 3 }, where a class with such a member is { ["id"] = 3 }.
    if (keys === 1 && hasPlainId && typeof record.id === 'number') return new Reference(record.id);
    lines.set(record, line);
    return record;
  }

  if (!takes('return')) refuse('a Tiled map in Lua is "return { … }". A script that builds a level belongs in "setup"');
  const value = readValue(0);
  takes(';');
  if (token.type !== Types.EOF) refuse('a Tiled map in Lua holds only one table, and no code');
  return { value, lines };
}
