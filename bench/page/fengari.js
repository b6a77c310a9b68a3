// Bundled, since fengari is CommonJS. The bundle has the product's patches.
export { lauxlib, lua, to_luastring } from 'fengari';
