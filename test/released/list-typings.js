// Lists the public typings as facts, one a line, each under the path by which a user reaches it.
// A type that is not exported is spelt out in place, so its name and its file may change freely.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { API, ModifierFlags, SymbolFlags } from 'typescript/sync';

const ENTRIES = ['stagecue', 'stagecue/render', 'stagecue/element', 'stagecue/debug', 'stagecue/vite'];
/** Only a stage makes an actor, so the parameters of this constructor are not the user's. */
const UNLISTED = new Set(['typeof Actor.new']);

/** Two projects of a user's, since the globals of a script clash with those of a page. */
function writeProjects(folder, packageFolder) {
  const compilerOptions = { strict: true, noEmit: true, target: 'es2023', module: 'nodenext' };
  const modules = [...ENTRIES, 'virtual:stagecue/hot', './guard.lua?script'];
  const files = {
    'package.json': '{ "type": "module" }',
    'host.ts': modules.map((name, index) => `import * as entry${index} from '${name}';\n`).join(''),
    'host.json': JSON.stringify({
      compilerOptions: { ...compilerOptions, types: ['stagecue/vite-client'] },
      files: ['host.ts'],
    }),
    'script.ts': 'export {};',
    'script.json': JSON.stringify({
      compilerOptions: { ...compilerOptions, lib: ['es2023'], types: ['stagecue/script-api'] },
      files: ['script.ts'],
    }),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(packageFolder, join(folder, 'node_modules/stagecue'), 'junction');
  return modules;
}

const isStandard = ({ declarations }) =>
  declarations.length > 0 && declarations.every(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path));

/** `roots` are pairs of a name and a symbol. */
function factsOf(checker, roots, isKnown) {
  const facts = new Set();
  const types = roots.filter(([, { flags }]) => flags & SymbolFlags.Type);
  const names = new Map(
    types
      .filter(([name]) => isKnown(name))
      .map(([name, symbol]) => [checker.getDeclaredTypeOfSymbol(symbol).id, name])
      .reverse(),
  );
  const isHidden = (member) =>
    isStandard(member) ||
    /^(#|__#|prototype$)/.test(member.name) ||
    member.valueDeclaration?.resolve()?.modifierFlags & ModifierFlags.NonPublicAccessibilityModifier ||
    checker.getJsDocTagsOfSymbol(member).some(({ name }) => name === 'internal');

  function signature(path, call, within) {
    if (UNLISTED.has(path)) return;
    const parameters = call.getParameters();
    const isOptional = (parameter) => {
      const node = parameter.valueDeclaration?.resolve();
      return node?.questionToken ?? node?.dotDotDotToken;
    };
    for (let count = parameters.filter((one) => !isOptional(one)).length; count <= parameters.length; count++)
      facts.add(`${path} takes ${count}`);
    parameters.forEach((one, index) => describe(`${path}(${index})`, checker.getTypeOfSymbol(one), within));
    describe(`${path}()`, call.getReturnType(), within);
  }

  function describe(path, type, outer) {
    const is = (text) => void facts.add(`${path}: ${text}`);
    if (outer.length && names.has(type.id)) return is(names.get(type.id));
    if (outer.includes(type.id)) return is('recursive');
    const within = [...outer, type.id];
    if (type.isUnionType() || type.isIntersectionType())
      return type.getTypes().forEach((part) => describe(path, part, within));
    if (type.isIntrinsicType() || type.isLiteralType()) return is(checker.typeToString(type));
    if (type.isTypeParameter() && type.getConstraint()) return describe(path, type.getConstraint(), within);
    if (!type.isObjectType()) return is('generic');
    const symbol = type.getSymbol();
    const isTuple = type.isTupleType();
    if (isTuple || (symbol && symbol.name !== '__type' && isStandard(symbol))) {
      is(isTuple ? 'tuple' : symbol.name);
      const parts = type.isTypeReference() ? checker.getTypeArguments(type) : [];
      return parts.forEach((part, index) => part.id === type.id || describe(`${path}<${index}>`, part, within));
    }
    for (const call of type.getCallSignatures()) signature(path, call, within);
    for (const call of type.getConstructSignatures()) signature(`${path}.new`, call, within);
    for (const { valueType } of type.getIndexInfos()) describe(`${path}[key]`, valueType, within);
    for (const member of type.getProperties()) {
      if (isHidden(member)) continue;
      if (member.flags & SymbolFlags.Optional) facts.add(`${path}.${member.name} is optional`);
      if (!(member.flags & SymbolFlags.Method) && !checker.isReadonlySymbol(member))
        facts.add(`${path}.${member.name} is writable`);
      describe(`${path}.${member.name}`, checker.getTypeOfSymbol(member), within);
    }
  }

  for (const [name, symbol] of types) describe(name, checker.getDeclaredTypeOfSymbol(symbol), []);
  for (const [name, symbol] of roots)
    if (symbol.flags & SymbolFlags.Value)
      describe(symbol.flags & SymbolFlags.Class ? `typeof ${name}` : name, checker.getTypeOfSymbol(symbol), [0]);
  return [...facts];
}

/**
 * The sorted facts of the built package in this folder. With `earlier`, a listing to compare with, a
 * type that has been exported only since then is still spelt out in place.
 */
export function listTypings(packageFolder, earlier) {
  const folder = mkdtempSync(join(tmpdir(), 'stagecue-typings-'));
  const api = new API({ cwd: folder });
  const isKnown = (name) => earlier?.some((fact) => fact.endsWith(` exports ${name}`)) ?? true;
  try {
    const modules = writeProjects(folder, packageFolder);
    const configs = ['host.json', 'script.json'].map((name) => join(folder, name));
    const snapshot = api.createSnapshot({ openProjects: configs });
    const [host, script] = configs.map((config) => snapshot.getConfiguredProject(config).checker);

    const file = join(folder, 'host.ts');
    const text = readFileSync(file, 'utf8');
    const exported = modules.flatMap((entry) =>
      host.getExportsOfModule(host.getSymbolAtPosition(file, text.indexOf(`'${entry}'`) + 1)).map((symbol) => {
        const target = symbol.flags & SymbolFlags.Alias ? host.getAliasedSymbol(symbol) : symbol;
        return [symbol.name, target, entry];
      }),
    );
    const globals = script
      .getSymbolsInScope({ document: join(folder, 'script.ts'), position: 0 }, SymbolFlags.Value | SymbolFlags.Type)
      .filter((symbol) => symbol.declarations.length && !isStandard(symbol))
      .map((symbol) => [`script ${symbol.name}`, symbol, 'stagecue/script-api']);
    const { exports } = JSON.parse(readFileSync(join(packageFolder, 'package.json'), 'utf8'));
    return [
      ...Object.keys(exports).map((entry) => `package.json exports ${entry}`),
      ...[...exported, ...globals].map(([name, , entry]) => `${entry} exports ${name}`),
      ...factsOf(host, exported, isKnown),
      ...factsOf(script, globals, isKnown),
    ].sort();
  } finally {
    api.close();
    rmSync(folder, { recursive: true });
  }
}
