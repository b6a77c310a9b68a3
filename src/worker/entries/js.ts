import wasm from '@jitl/quickjs-wasmfile-release-sync/wasm?packed';
import { unpack } from '../engines/unpack.ts';
import { JsEngine } from '../engines/js/js-engine.ts';
import { jsModules } from '../engines/js/js-modules.ts';
import { serve } from '../serve.ts';

serve('js', async (host) => JsEngine.create(host, await unpack(wasm)), jsModules);
