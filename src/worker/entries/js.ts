import wasm from '@jitl/quickjs-wasmfile-release-sync/wasm?base64';
import { fromBase64 } from '../base64.ts';
import { JsEngine } from '../js/js-engine.ts';
import { jsModules } from '../js/js-modules.ts';
import { serve } from '../serve.ts';

serve('js', (host) => JsEngine.create(host, fromBase64(wasm)), jsModules);
