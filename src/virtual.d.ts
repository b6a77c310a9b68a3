/// <reference types="vite/client" />

declare module 'virtual:worker/*' {
  const text: string;
  export default text;
}

declare module '*?packed' {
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
