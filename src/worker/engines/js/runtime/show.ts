const MOST_ITEMS = 1000;

function inner(value: unknown, trail: readonly object[]): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'function') return `[function ${value.name || 'anonymous'}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (trail.includes(value)) return '[circular]';
  const ownText = typeof value.toString === 'function' && value.toString !== Object.prototype.toString;
  // oxlint-disable-next-line typescript/no-base-to-string
  if (ownText && !Array.isArray(value)) return String(value);
  if ((value as Promise<unknown>)[Symbol.toStringTag] === 'Promise') return '[promise]';
  if (trail.length > 8) return '…';

  const part = (item: unknown): string => inner(item, [...trail, value]);
  if (Array.isArray(value)) return `[${join(value, part)}]`;
  if (value instanceof Set) return `Set { ${join(value, part)} }`;
  if (value instanceof Map) return `Map { ${join(value, ([key, item]) => `${part(key)} => ${part(item)}`)} }`;
  const field = (key: string): string => `${/^[\w$]+$/.test(key) ? key : part(key)}: ${part(Reflect.get(value, key))}`;
  const fields = join(Object.keys(value), field);
  return fields ? `{ ${fields} }` : '{}';
}

function join<T>(items: Iterable<T>, write: (item: T) => string): string {
  const texts: string[] = [];
  for (const item of items) {
    if (texts.push(texts.length < MOST_ITEMS ? write(item) : '…') > MOST_ITEMS) break;
  }
  return texts.join(', ');
}

/** How `print` writes a value. */
export function show(value: unknown): string {
  return typeof value === 'string' ? value : inner(value, []);
}
