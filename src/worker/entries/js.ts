import wasm from '@jitl/quickjs-wasmfile-release-sync/wasm?packed';
import { JsEngine } from '../engines/js/js-engine.ts';
import { jsModules } from '../engines/js/js-modules.ts';
import { QuickJsVm } from '../engines/js/quickjs/quickjs-vm.ts';
import { StartImage } from '../engines/js/quickjs/start-image.ts';
import { unpack } from '../engines/unpack.ts';
import { serve } from '../serve.ts';

const image = new StartImage(() => unpack(wasm));

serve('js', (host) => JsEngine.create(host, (requests) => QuickJsVm.create(host, requests, image)), jsModules);
