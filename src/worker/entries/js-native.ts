import { JsEngine } from '../engines/js/js-engine.ts';
import { jsModules } from '../engines/js/js-modules.ts';
import { NativeVm } from '../engines/js/native/native-vm.ts';
import { serve } from '../serve.ts';

serve('js', (host) => JsEngine.create(host, (requests) => new NativeVm(host, requests)), jsModules);
