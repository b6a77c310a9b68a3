import { printParseErrorCode, visit } from 'jsonc-parser';
import { SourceError } from '../../../shared/values/mistake.ts';
import { describe, setField } from '../../../shared/values/values.ts';
import { DEEPEST, tooDeep } from './nesting.ts';

export type Path = readonly (string | number)[];

export function pathText(path: Path): string {
  const step = (key: string | number): string =>
    typeof key === 'string' && /^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
  return path.map(step).join('').replace(/^\./, '');
}

interface Options {
  deepest?: number;
  /** Hears of each record, and of the line on which it starts. */
  onRecord?: (record: object, line: number) => void;
}

/** Reads JSON that may have comments and trailing commas. It makes no syntax tree, since a map has millions of numbers. */
export function parseJson(file: string, text: string, { deepest = DEEPEST, onRecord }: Options = {}): unknown {
  const refuse = (row: number, message: string): never => {
    throw new SourceError({ file, line: row + 1, message });
  };
  if (!text.trim()) refuse(0, 'the file is empty');
  const result: unknown[] = [];
  const open: (unknown[] | Record<string, unknown>)[] = [result];
  let key = '';
  const add = (value: unknown): void => {
    const parent = open[open.length - 1];
    if (Array.isArray(parent)) parent.push(value);
    else setField(parent, key, value);
  };
  const begin = (value: (typeof open)[number], row: number): void => {
    add(value);
    if (open.push(value) > deepest + 2) refuse(row, tooDeep(deepest));
    if (!Array.isArray(value)) onRecord?.(value, row + 1);
  };
  visit(
    text,
    {
      onLiteralValue: add,
      onArrayBegin: (_offset, _length, row) => begin([], row),
      onObjectBegin: (_offset, _length, row) => begin({}, row),
      onArrayEnd: () => void open.pop(),
      onObjectEnd: () => void open.pop(),
      onObjectProperty(name, _offset, _length, row, _column, pathOf) {
        if (Object.hasOwn(open.at(-1)!, name)) refuse(row, `${pathText([...pathOf(), name])}: this key is given twice`);
        key = name;
      },
      onError(error, offset, length, row) {
        const what = printParseErrorCode(error)
          .replace(/\B[A-Z]/g, ' $&')
          .toLowerCase();
        const found =
          offset < text.length ? describe(text.slice(offset, offset + Math.max(1, length))) : 'the end of the file';
        refuse(row, `this is not valid JSON: ${what}, at ${found}`);
      },
    },
    { allowTrailingComma: true },
  );
  return result[0];
}
