import wasm from '@jitl/quickjs-wasmfile-release-sync/wasm?packed';
import { unpack } from '../unpack.ts';
import { JsEngine } from '../js/js-engine.ts';
import { jsModules } from '../js/js-modules.ts';
import { serve } from '../serve.ts';

serve('js', async (host) => JsEngine.create(host, await unpack(wasm)), jsModules);
