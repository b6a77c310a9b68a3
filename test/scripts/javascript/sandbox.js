// Nothing reaches outside.
// expect: undefined undefined undefined undefined undefined undefined []
print(
  typeof fetch,
  typeof process,
  typeof require,
  typeof window,
  typeof postMessage,
  typeof WebAssembly,
  Object.keys(globalThis),
);
