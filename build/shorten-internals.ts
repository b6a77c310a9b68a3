import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import MagicString from 'magic-string';
import { minify } from 'terser';
import * as valibot from 'valibot';
import { parseSync, type Plugin, Visitor } from 'vite';

type Named = { readonly name?: string; readonly start: number; readonly end: number };

const source = fileURLToPath(new URL('../src/', import.meta.url));
/** The files that reach into the core. They read the members of no library but comlink and valibot. */
const INSIDE = /^(shared|main\/(stage|actions|world|debug))\/|^main\/scene\/(load-scene|write-scene|declarations)\.ts$/;
/** Those, and the ones that they call. The rest use only the public entries. */
const NEAR = /^(shared|main\/(stage|actions|world|debug|scene|platform))\/.*\.ts$/;
/** The classes whose members a host sees. */
const PUBLIC = /^(Stage|Actor|Debugger|Timeline|SourceError|Mistake)$/;

const fileOf = (id: string): string => (id.startsWith(source) ? id.slice(source.length).replaceAll('\\', '/') : '');

/**
 * The members of the core's own classes whose names mean nothing else: not in an interface, a
 * record, a text, another folder, or the platform.
 */
async function findInternals(): Promise<string[]> {
  const members = new Set<string>();
  const taken = new Set<unknown>(Object.keys(valibot));
  const take = ({ key }: { key: unknown }): void => void taken.add((key as Named).name);
  for (const file of readdirSync(source, { recursive: true, encoding: 'utf8' })
    .map((path) => fileOf(source + path))
    .sort()) {
    if (!NEAR.test(file)) continue;
    const code = readFileSync(source + file, 'utf8');
    const isInside = INSIDE.test(file);
    new Visitor({
      ClassDeclaration({ id, body }) {
        const names = !isInside || PUBLIC.test(id!.name) ? taken : members;
        for (const member of body.body) {
          if ('key' in member && member.key.type === 'Identifier') names.add(member.key.name);
          if (member.type !== 'MethodDefinition') continue;
          for (const param of member.value.params)
            if (param.type === 'TSParameterProperty') names.add((param.parameter as Named).name!);
        }
      },
      TSPropertySignature: take,
      TSMethodSignature: take,
      ObjectExpression: ({ properties }) => properties.forEach((part) => part.type === 'Property' && take(part)),
      ObjectPattern: ({ properties }) =>
        properties.forEach((part) => !isInside && part.type === 'Property' && take(part)),
      MemberExpression: ({ property }) => void (isInside || take({ key: property })),
      Literal: ({ value }) => void taken.add(value),
    }).visit(parseSync(file, code).program);
  }
  const free = [...members].filter((name) => !taken.has(name) && name?.length > 3);
  // terser knows the platform's names, and leaves them as they are.
  const { code } = await minify(`f((o) => [${free.map((name) => `o.${name}`).join()}])`, {
    mangle: { properties: true },
  });
  const kept = new Set(code!.match(/\w+/g));
  return free.filter((name) => !kept.has(name));
}

/** Gives the members that only the core uses short names, which a minifier cannot know to be safe. */
export function shortenInternals(): Plugin {
  let names: string[];
  return {
    name: 'stagecue:shorten-internals',
    enforce: 'post',
    buildStart: async () => void (names = await findInternals()),
    transform(code, id) {
      if (!INSIDE.test(fileOf(id))) return undefined;
      const output = new MagicString(code);
      const rename = (key: unknown, computed: boolean, shorthand = false): void => {
        const { name, start, end } = key as Named;
        const index = computed || (key as { type: string }).type !== 'Identifier' ? -1 : names.indexOf(name!);
        if (index >= 0) output.update(start, end, `${shortName(index)}${shorthand ? `: ${name}` : ''}`);
      };
      new Visitor({
        MemberExpression: ({ property, computed }) => rename(property, computed),
        MethodDefinition: ({ key, computed }) => rename(key, computed),
        PropertyDefinition: ({ key, computed }) => rename(key, computed),
        Property: ({ key, computed, shorthand }) => rename(key, computed, shorthand),
      }).visit(parseSync(`${id}.js`, code).program);
      return output.toString();
    },
  };
}

/** A capital and a digit or letter, which is no member of ours or the platform's. */
const shortName = (index: number): string =>
  String.fromCharCode(65 + Math.floor(index / 36)) + (index % 36).toString(36);
