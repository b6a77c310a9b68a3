// Nothing counts the work inside a built-in. So that the watchdog spares a loop of slow ones, each shows that the
// worker is alive; and so that it can name the line of one that never returns, such a one says where it starts.
import { type Fn, setCall } from './calling.ts';
import type { Port } from './port.ts';

const LIST_METHODS = 'indexOf lastIndexOf includes join reverse copyWithin sort toSorted fill slice concat flat';
const TEXT_METHODS = 'match matchAll replace replaceAll search split';
/** A list or text this long may take milliseconds. */
const LONG = 5000;
/** A list this long may take for ever. */
const ENDLESS = 1e7;
/** A repeated group that ends in a repeat, such as `(a+)+`, can take exponential time. */
const NESTED_REPEAT = /[+*}]\)[+*{]/;

const { apply } = Reflect;

function before(holder: object, names: string, look: (self: never, first: never) => void): void {
  for (const name of names.split(' ')) {
    const builtIn = Reflect.get(holder, name) as Fn | undefined;
    if (!builtIn) continue;
    setCall(builtIn, (self: never, ...args: never[]) => {
      look(self, args[0]);
      return apply(builtIn, self, args);
    });
  }
}

export function watchSlowBuiltIns(port: Port): void {
  const onList = (list?: ArrayLike<unknown>): void => {
    if (list && list.length > LONG) return list.length > ENDLESS ? port.warn() : port.called(0);
  };
  const onMatch = (pattern: unknown, text: unknown): void => {
    if (typeof text !== 'string' || text.length < 20) return;
    if (pattern instanceof RegExp && NESTED_REPEAT.test(pattern.source)) port.warn();
    else if (text.length > LONG) port.called(0);
  };
  before(Array.prototype, LIST_METHODS, onList);
  before(Object.getPrototypeOf(Uint8Array.prototype) as object, LIST_METHODS, onList);
  before(RegExp.prototype, 'test exec', onMatch);
  before(String.prototype, TEXT_METHODS, (text, pattern) => onMatch(pattern, text));
  before(JSON, 'stringify', () => port.called(0));
  // Deep nesting can overflow the worker's own stack, which leaves none of the script's to find the line in.
  before(JSON, 'parse', (_, text?: string) => (text && text.length > LONG ? port.warn() : port.called(0)));
}
