import { toJsonSchema } from '@valibot/to-json-schema';
import type { GenericSchema } from 'valibot';
import type { Plugin } from 'vite';
import { playerWords } from '../src/main/element/words.ts';
import { exerciseSchema } from '../src/main/exercise/exercise-schema.ts';
import { declarationSchema } from '../src/main/scene/declarations.ts';
import { sceneSchema } from '../src/main/scene/format/scene-schema.ts';
import { luaDefinitions, scriptTypings } from '../src/shared/typings.ts';
import { viteClientTypings } from './typings.ts';

function jsonSchema(title: string, schema: GenericSchema): string {
  return JSON.stringify(
    { ...toJsonSchema(schema, { errorMode: 'ignore' }), title, allowComments: true, allowTrailingCommas: true },
    null,
    2,
  );
}

/** Adds to the package the files that are derived from its tables and schemas. */
export function generated(): Plugin {
  return {
    name: 'stagecue:generated',
    apply: 'build',
    generateBundle() {
      const files = {
        'script-api.d.ts': scriptTypings(),
        'script-api.lua': luaDefinitions(),
        'vite-client.d.ts': viteClientTypings,
        'schemas/scene.json': jsonSchema('stagecue scene', sceneSchema),
        'schemas/exercise.json': jsonSchema('stagecue exercise', exerciseSchema),
        'words.json': JSON.stringify(Object.fromEntries(playerWords.map((word) => [word, word])), null, 2),
        'schemas/component.json': jsonSchema('stagecue component declaration', declarationSchema),
      };
      for (const [fileName, source] of Object.entries(files)) this.emitFile({ type: 'asset', fileName, source });
    },
  };
}

/** Serves `virtual:schemas`: the package's JSON schemas, from which the editor makes its forms. */
export function schemas(): Plugin {
  return {
    name: 'stagecue:schemas',
    resolveId: (id) => (id === 'virtual:schemas' ? `\0${id}` : undefined),
    load: (id) =>
      id === '\0virtual:schemas'
        ? `export default { scene: ${jsonSchema('scene', sceneSchema)}, exercise: ${jsonSchema('exercise', exerciseSchema)} }`
        : undefined,
  };
}
