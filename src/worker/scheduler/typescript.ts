import type { LoadedScript } from '../../shared/protocol/worker-api.ts';
import { SourceError } from '../../shared/values/mistake.ts';
import { runScript } from './run-script.ts';

/** What entries/typescript.ts adds to the worker's globals. The result has the same lines as the text. */
export interface Stripping {
  stagecueStripTypes?: (text: string) => string;
}

const NAMESPACE = /^\s*(export\s+)?(namespace|module)\s+[\w$.]+\s*\{/;

/** Turns TypeScript into JavaScript. It runs here, under the watchdog, so that no script can hold up the page. */
export class TypeScript {
  private failure = 'it was not sent';

  load(script: LoadedScript): void {
    this.failure = runScript(script) ?? this.failure;
  }

  strip(file: string, text: string): string {
    const strip = (globalThis as Stripping).stagecueStripTypes;
    if (!strip) throw new SourceError({ file, line: 1, message: `TypeScript could not be loaded: ${this.failure}` });
    let code: string;
    try {
      code = strip(text);
    } catch (error) {
      const { loc, message } = error as { loc?: { line: number }; message: string };
      const reason = error instanceof RangeError ? 'the script is nested too deeply' : message;
      throw new SourceError({ file, line: loc?.line ?? 1, message: reason.replace(/ \(\d+:\d+\)$/, '') });
    }
    // The library drops a namespace with all the code in it, and says nothing.
    const kept = code.split('\n');
    const line = text.split('\n').findIndex((each, i) => NAMESPACE.test(each) && !NAMESPACE.test(kept[i])) + 1;
    if (!line) return code;
    const message = 'a namespace cannot hold code here. Use a module or an object, or "declare namespace" for types';
    throw new SourceError({ file, line, message });
  }
}
