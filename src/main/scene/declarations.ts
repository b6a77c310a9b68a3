import * as v from 'valibot';
import { type Language, languageOf } from '../../shared/actor-spec.ts';
import { type Declaration, type DeclarationSpec, toDeclaration } from '../../shared/declaration.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { JsonDocument } from './files/json-document.ts';
import type { SceneFiles } from './files/scene-files.ts';
import { boolean, list, number, object, text } from './format/scene-schema.ts';

const port = object({ name: text, label: v.optional(text), arguments: v.optional(list(v.unknown())) });

const property = object({
  name: text,
  label: v.optional(text),
  value: v.union(
    [number, boolean, text, v.null(), list(number)],
    'a number, true or false, text, null or a list of numbers',
  ),
  options: v.optional(list(text)),
  range: v.optional(list(number)),
  type: v.optional(text),
  filecategory: v.optional(text),
});

export const declarationSchema = object({
  $schema: v.optional(text),
  version: v.optional(v.literal(1, '1, the newest that this stagecue reads')),
  component: object({
    properties: v.optional(list(property)),
    inputs: v.optional(list(port)),
    outputs: v.optional(list(port)),
  }),
});

export function parseDeclaration(path: string, source: string, script: string): Declaration {
  const document = JsonDocument.parse(path, source);
  document.check(declarationSchema);
  const name = path.replace(/^.*\/|\.json$/gi, '');
  const { component } = document.value as { component: DeclarationSpec };
  try {
    if (!/^[A-Za-z_]\w*$/.test(name))
      throw new Mistake(`a component is named after its file, and "${name}" cannot be a name`);
    return { ...toDeclaration(name, component), file: script, language: languageOf(script) as Language };
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    const index =
      component.properties?.findIndex((each) =>
        new RegExp(`^\\w+: ${each.name.replace(/\W/g, '')}\\b`).test(error.message),
      ) ?? -1;
    throw document.error(index < 0 ? ['component'] : ['component', 'properties', index], error.message);
  }
}

/** Reads a declaration, and the script beside it. */
export async function readDeclaration(path: string, files: SceneFiles): Promise<Declaration> {
  if (!/\.json$/i.test(path)) throw new Mistake(`"${path}" must be a component's .json declaration`);
  const source = await files.read(path);
  const candidates = ['lua', 'js', 'ts'].map((language) => path.replace(/json$/i, language));
  for (const script of [...candidates.filter((each) => files.texts.has(each)), ...candidates]) {
    if (
      await files.read(script).then(
        () => true,
        () => false,
      )
    )
      return parseDeclaration(path, source, script);
  }
  throw new Mistake(`"${path}" needs its script beside it: ${candidates.join(' or ')}`);
}
