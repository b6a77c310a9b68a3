import luaparse, { type Expression } from 'luaparse';
import { SourceError } from '../../../shared/values/mistake.ts';
import { setField } from '../../../shared/values/values.ts';

/** Reads Tiled's Lua export, which is one table of constants. It is parsed, never run. */
export function readLua(file: string, text: string): unknown {
  const refuse = (line: number | undefined, message: string): never => {
    throw new SourceError({ file, line: line ?? 1, message });
  };
  function read(node: Expression): unknown {
    switch (node.type) {
      case 'NumericLiteral':
      case 'BooleanLiteral':
        return node.value;
      case 'NilLiteral':
        return undefined;
      case 'StringLiteral':
        return new TextDecoder().decode(Uint8Array.from(node.value, (mark) => mark.charCodeAt(0)));
      case 'TableConstructorExpression': {
        if (node.fields.every(({ type }) => type === 'TableValue')) return node.fields.map(({ value }) => read(value));
        const record: Record<string, unknown> = {};
        for (const field of node.fields) {
          if (field.type === 'TableValue') return refuse(field.loc?.start.line, 'a table mixes items and named keys');
          setField(record, field.type === 'TableKey' ? String(read(field.key)) : field.key.name, read(field.value));
        }
        return record;
      }
      default:
        if (node.type === 'UnaryExpression' && node.operator === '-') return -(read(node.argument) as number);
        return refuse(node.loc?.start.line, 'a Tiled map in Lua holds only tables and constants, not code');
    }
  }

  let body;
  try {
    // The parser takes text as bytes, one to a character.
    const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join('');
    ({ body } = luaparse.parse(bytes, {
      luaVersion: '5.3',
      encodingMode: 'pseudo-latin1',
      locations: true,
      comments: false,
    }));
  } catch (error) {
    const { line, message } = error as { line?: number; message: string };
    return refuse(line, `this is not valid Lua: ${message.replace(/^\[.*?\] /, '')}`);
  }
  const [statement] = body;
  if (statement?.type === 'ReturnStatement' && statement.arguments.length === 1) return read(statement.arguments[0]);
  return refuse(
    statement?.loc?.start.line,
    'a Tiled map in Lua is "return { … }". A script that builds a level belongs in "setup"',
  );
}
