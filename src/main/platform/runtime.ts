/** Asking for it this way names no Node module where a bundler would look for one. */
export const nodeModule: NodeJS.Process['getBuiltinModule'] | undefined = globalThis.process?.getBuiltinModule;

export const isInNode = (): boolean => !!nodeModule && typeof Worker === 'undefined';

/** The cores that scripts may have. A page keeps one for its frames, and in Node the main thread mostly waits. */
export const countSpareCores = (): number =>
  isInNode() ? nodeModule!('node:os').availableParallelism() : (globalThis.navigator?.hardwareConcurrency ?? 2) - 1;
