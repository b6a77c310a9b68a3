export { lauxlib, lua } from 'fengari';
