import type { LoadedScript } from '../../shared/protocol/worker-api.ts';
import { messageOf } from '../../shared/values/mistake.ts';

/** Runs a script that is bundled apart from the worker. Returns why it could not, if it could not. */
export function runScript(script: LoadedScript): string | undefined {
  if ('failure' in script) return script.failure;
  try {
    if ('url' in script) Reflect.get(globalThis, 'importScripts')(script.url);
    else process.getBuiltinModule('node:vm').runInThisContext(script.text);
    return undefined;
  } catch (error) {
    return `${messageOf(error)} Allow "blob:" in any Content-Security-Policy's script-src, or serve all the files of stagecue/dist/workers and give their folder as workerUrl`;
  }
}
