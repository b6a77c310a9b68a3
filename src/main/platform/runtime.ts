/** Asking for it this way names no Node module where a bundler would look for one. */
export const nodeModule: NodeJS.Process['getBuiltinModule'] | undefined = globalThis.process?.getBuiltinModule;

export const isInNode = (): boolean => !!nodeModule && typeof Worker === 'undefined';

/** Node 20 has no `navigator`. */
export const countCores = (): number =>
  globalThis.navigator?.hardwareConcurrency ?? nodeModule?.('node:os').availableParallelism() ?? 1;
