import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import * as v from 'valibot';
import { Mistake, type Place, type Problem, SourceError } from '../../../shared/values/mistake.ts';
import { plainText } from '../../../shared/paths.ts';
import { suggest } from '../../../shared/values/suggest.ts';
import { describe, isRecord } from '../../../shared/values/values.ts';
import { DEEPEST, deepestScene, tooDeep } from './nesting.ts';
import { parseJson, type Path, pathText } from './parse-json.ts';

/** One of valibot's schemas. Its own type would put valibot among the imports of the package's typings. */
type Schema = { readonly kind: 'schema' };

/** The path to the first part that is more than `room` levels inside a value. */
function findDeeper(value: unknown, room: number): Path | undefined {
  if (!Array.isArray(value) && !isRecord(value)) return undefined;
  if (room < 0) return [];
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    const path = findDeeper(Reflect.get(value, key), room - 1);
    if (path) return [key, ...path];
  }
  return undefined;
}

/** JSON that may have comments and trailing commas, and that knows the line of each of its parts. */
export class JsonDocument {
  /** Finds the place in another file, such as a map's object, that the first two steps of a path stand for. */
  elsewhere: ((path: Path) => (Place & { readonly title: string }) | undefined) | undefined;

  private constructor(
    readonly file: string,
    public value: unknown,
    private readonly text = '',
  ) {}

  /** For a value that came from no text. Its errors all give line 1, and the path. */
  static of(file: string, value: unknown, deepest = deepestScene(Infinity)): JsonDocument {
    const document = new JsonDocument(file, value);
    const path = findDeeper(value, deepest);
    if (path) throw document.error(path.slice(0, 4), `it contains itself, or ${tooDeep(deepest)}`);
    return document;
  }

  static parse(file: string, given: string, deepest = DEEPEST): JsonDocument {
    const text = plainText(given);
    return new JsonDocument(file, parseJson(file, text, { deepest }), text);
  }

  error(path: Path, message: string): SourceError {
    const other = this.elsewhere?.(path);
    if (other) {
      const steps = [other.title, pathText(path.slice(2)), message];
      return new SourceError({ ...other, message: steps.filter(Boolean).join(': ') });
    }
    const tree = parseTree(this.text, [], { allowTrailingComma: true });
    let node: Node | undefined;
    for (let length = path.length; tree && !node; length--) node = findNodeAtLocation(tree, path.slice(0, length));
    const offset = (node?.parent?.type === 'property' ? node.parent : node)?.offset ?? 0;
    return this.errorAt(offset, path.length ? `${pathText(path)}: ${message}` : message);
  }

  /** As `error`, for a warning. */
  problem(path: Path, text: string): Problem {
    const { file, line, message } = this.error(path, text);
    return { file, line, message };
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
  check(schema: Schema): void {
    const { issues } = v.safeParse(schema as v.GenericSchema, this.value);
    if (issues) throw this.explain(issues, [], schema as v.GenericSchema);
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
