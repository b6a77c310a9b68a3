/// <reference types="vite/client" />

declare module 'virtual:worker/*' {
  const text: string;
  export default text;
}

declare module 'virtual:page-player' {
  const text: string;
  export default text;
}

declare module 'virtual:schemas' {
  const schemas: Record<'scene' | 'exercise', object>;
  export default schemas;
}

declare module '*?packed' {
  const text: string;
  export default text;
}

/** A script that leaves the module's exports in a variable named `worker`. */
declare module '*?bundled' {
  const text: string;
  export default text;
}

declare module 'comlink/dist/esm/node-adapter.mjs' {
  export { default, type NodeEndpoint } from 'comlink/dist/esm/node-adapter';
}

declare module 'color-name' {
  const names: Record<string, [number, number, number]>;
  export default names;
}
