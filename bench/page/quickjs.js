// QuickJS through the C interface that its own package publishes.
import loadModule from '/quickjs/emscripten-module.browser.mjs';
import { QuickJSFFI } from '/quickjs/ffi.mjs';

export async function openQuickJs() {
  const module = await loadModule();
  const c = new QuickJSFFI(module);
  const runtime = c.QTS_NewRuntime();
  const context = c.QTS_NewContext(runtime, 0);
  const [nothing, scratch] = [c.QTS_GetUndefined(), module._malloc(4)];
  // A view is emptied when the heap grows.
  let words = new Int32Array();
  const free = (value) => c.QTS_FreeValuePointer(context, value);
  const textOf = (value) => module.UTF8ToString(c.QTS_GetString(context, value));
  return {
    free,
    textOf,
    evaluate(source) {
      const length = module.lengthBytesUTF8(source);
      const text = module._malloc(length + 1);
      module.stringToUTF8(source, text, length + 1);
      const result = c.QTS_Eval(context, text, length, 'bench.js', 0, 0);
      module._free(text);
      const error = c.QTS_ResolveException(context, result);
      if (error) throw new Error(textOf(error));
      return result;
    },
    /** Calls a function with a number, and gives the number that it returns. */
    call(fn, number) {
      const argument = c.QTS_NewFloat64(context, number);
      if (!words.length) words = new Int32Array(module.HEAPU8.buffer);
      words[scratch >> 2] = argument;
      const result = c.QTS_Call(context, fn, nothing, 1, scratch);
      const returned = c.QTS_GetFloat64(context, result);
      free(result);
      free(argument);
      return returned;
    },
    runJobs: () => free(c.QTS_ExecutePendingJob(runtime, -1, scratch)),
  };
}
