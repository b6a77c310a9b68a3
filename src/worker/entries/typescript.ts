// Not a worker of its own: a JavaScript worker loads this script when it first meets TypeScript.
import { transform } from 'sucrase';
import type { Stripping } from '../scheduler/typescript.ts';

(globalThis as Stripping).stagecueStripTypes = (text) =>
  transform(text, { transforms: ['typescript'], disableESTransforms: true }).code;
