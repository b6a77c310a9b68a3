import MagicString from 'magic-string';
import { type ESTree, parseSync, type Plugin, Visitor } from 'vite';

type Named = { readonly type: string; readonly name?: string; readonly start: number; readonly end: number };

/** The names that a class declares private, as members or as parameters of its constructor. */
function privatesOf({ body }: ESTree.Class): string[] {
  return body.body.flatMap((member) => {
    if (!('key' in member)) return [];
    if (member.accessibility === 'private') return (member.key as Named).name ?? [];
    if (member.type !== 'MethodDefinition') return [];
    return member.value.params.flatMap((param) =>
      param.type === 'TSParameterProperty' && param.accessibility === 'private'
        ? ((param.parameter as Named).name ?? [])
        : [],
    );
  });
}

/** Renames the members of one compiled class. A name that it also reads off anything but `this` is left alone. */
function shorten(output: MagicString, owner: ESTree.Class, privates: readonly string[]): void {
  const uses: [Named, shorthand?: boolean][] = owner.body.body.flatMap((it) =>
    'key' in it ? [[it.key as Named]] : [],
  );
  const elsewhere = new Set<string | undefined>();
  new Visitor({
    MemberExpression({ object, property, computed }) {
      if (computed) return;
      if (object.type === 'ThisExpression') uses.push([property]);
      else elsewhere.add((property as Named).name);
    },
    VariableDeclarator({ id, init }) {
      if (id.type !== 'ObjectPattern' || init?.type !== 'ThisExpression') return;
      for (const part of id.properties) if (part.type === 'Property') uses.push([part.key as Named, part.shorthand]);
    },
  }).visit({ type: 'Program', body: [owner] } as ESTree.Program);
  for (const [{ name, start, end }, shorthand] of uses) {
    const index = privates.indexOf(name!);
    if (index < 0 || elsewhere.has(name)) continue;
    output.update(start, end, `$${index.toString(36)}${shorthand ? `: ${name}` : ''}`);
  }
}

function classesIn(file: string, code: string): ESTree.Class[] {
  const classes: ESTree.Class[] = [];
  new Visitor({ ClassDeclaration: (node) => void classes.push(node) }).visit(parseSync(file, code).program);
  return classes;
}

/** Gives the core's private members short names, which a minifier cannot know to be safe. */
export function shortenPrivates(): Plugin[] {
  const known = new Map<string, string[][]>();
  const filter = { id: /\/src\/(shared|main\/(stage|actions|world))\/.*\.ts$/ };
  return [
    {
      name: 'stagecue:find-privates',
      enforce: 'pre',
      transform: { filter, handler: (code, id) => void known.set(id, classesIn(id, code).map(privatesOf)) },
    },
    {
      name: 'stagecue:shorten-privates',
      enforce: 'post',
      transform: {
        filter,
        handler(code, id) {
          const output = new MagicString(code);
          // A subclass's short names would collide with its parent's.
          classesIn(`${id}.js`, code).forEach((it, i) => it.superClass || shorten(output, it, known.get(id)![i]));
          return output.toString();
        },
      },
    },
  ];
}
