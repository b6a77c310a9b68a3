import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import * as v from 'valibot';
import { Mistake, SourceError } from '../../shared/values/mistake.ts';
import { plainText } from '../../shared/paths.ts';
import { suggest } from '../../shared/values/suggest.ts';
import { describe, setField } from '../../shared/values/values.ts';

export type Path = readonly (string | number)[];

const DEEPEST = 200;

function pathText(path: Path): string {
  const step = (key: string | number): string =>
    typeof key === 'string' && /^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
  return path.map(step).join('').replace(/^\./, '');
}

/** JSON that may have comments and trailing commas, and that knows the line of each of its parts. */
export class JsonDocument {
  private constructor(
    readonly file: string,
    public value: unknown,
    private readonly text = '',
    private readonly tree?: Node,
  ) {}

  /** For a value that came from no text. Its errors all give line 1, and the path. */
  static of(file: string, value: unknown): JsonDocument {
    return new JsonDocument(file, value);
  }

  static parse(file: string, given: string): JsonDocument {
    const text = plainText(given);
    const errors: ParseError[] = [];
    let tree: Node | undefined;
    try {
      tree = parseTree(text, errors, { allowTrailingComma: true });
    } catch {
      throw new SourceError({ file, line: 1, message: 'the file is nested too deeply' });
    }
    const document = new JsonDocument(file, undefined, text, tree);
    if (!text.trim()) throw document.errorAt(0, 'the file is empty');
    if (errors.length) {
      const { error, offset, length } = errors[0];
      const what = printParseErrorCode(error)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase();
      const found =
        offset < text.length ? describe(text.slice(offset, offset + Math.max(1, length))) : 'the end of the file';
      throw document.errorAt(offset, `this is not valid JSON: ${what}, at ${found}`);
    }
    document.value = document.read(tree!, []);
    return document;
  }

  error(path: Path, message: string): SourceError {
    let node: Node | undefined;
    for (let length = path.length; this.tree && !node; length--)
      node = findNodeAtLocation(this.tree, path.slice(0, length));
    const offset = (node?.parent?.type === 'property' ? node.parent : node)?.offset ?? 0;
    return this.errorAt(offset, path.length ? `${pathText(path)}: ${message}` : message);
  }

  /** Runs `work`, and gives any Mistake that it throws the place of `path`. */
  async at<T>(path: Path, work: () => T | Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      throw error instanceof Mistake ? this.error(path, error.message.replace(/^spawn: /, '')) : error;
    }
  }

  /** Throws for the first thing that does not fit. A schema's messages say what it expects. */
  check(schema: v.GenericSchema): void {
    const { issues } = v.safeParse(schema, this.value);
    if (issues) throw this.explain(issues, [], schema);
  }

  private explain(issues: readonly v.BaseIssue<unknown>[], base: Path, root: v.GenericSchema): SourceError {
    // A misspelt key also leaves one missing, and is the more useful of the two to hear of.
    const issue = issues.find(({ expected }) => expected === 'never') ?? issues[0];
    const path = [...base, ...(issue.path ?? []).map(({ key }) => key as string | number)];
    const deeper = issue.issues?.filter((inner) => inner.path?.length);
    if (deeper?.length) return this.explain(deeper, path, root);
    const key = String(path.at(-1));
    if (issue.expected === 'never')
      return this.error(path, `unknown key ${describe(key)}${suggest(key, keysAt(root, path.slice(0, -1)))}`);
    if (issue.path?.at(-1)?.origin === 'key') return this.error(path.slice(0, -1), `"${key}" is missing`);
    const choices =
      issue.type === 'picklist' && typeof issue.input === 'string'
        ? issue.message.replaceAll('"', '').split(' or ')
        : [];
    const found = issue.input === null ? 'null' : describe(issue.input);
    return this.error(path, `must be ${issue.message}, got ${found}${suggest(String(issue.input), choices)}`);
  }

  private read(node: Node, path: Path): unknown {
    if (path.length > DEEPEST) throw this.errorAt(node.offset, 'the file is nested too deeply');
    if (node.type === 'array')
      return node.children!.map((child, index) => (child.children ? this.read(child, [...path, index]) : child.value));
    if (node.type !== 'object') return node.value;
    const record: Record<string, unknown> = {};
    for (const { children, offset } of node.children!) {
      const key = children![0].value as string;
      if (Object.hasOwn(record, key))
        throw this.errorAt(offset, `${pathText([...path, key])}: this key is given twice`);
      setField(record, key, this.read(children![1], [...path, key]));
    }
    return record;
  }

  private errorAt(offset: number, message: string): SourceError {
    return new SourceError({ file: this.file, line: this.text.slice(0, offset).split('\n').length, message });
  }
}

interface Shape {
  entries?: Record<string, Shape>;
  pipe?: Shape[];
  options?: Shape[];
  wrapped?: Shape;
  item?: Shape;
  value?: Shape;
}

/** The keys that a schema allows in the record at `path`. */
function keysAt(schema: unknown, path: Path): string[] {
  const { entries, pipe = [], options = [], wrapped, item, value } = (schema ?? {}) as Shape;
  if (wrapped || pipe.length || options.length)
    return [wrapped, ...pipe, ...options].flatMap((inner) => keysAt(inner, path));
  if (!path.length) return Object.keys(entries ?? {});
  const inner = entries?.[path[0]] ?? item ?? value;
  return inner ? keysAt(inner, path.slice(1)) : [];
}
