// How `print` writes a value.
export default function show(cue) {
  const MOST_ITEMS = 1000;

  function inner(value, trail) {
    if (typeof value === 'string') return JSON.stringify(value);
    if (typeof value === 'function') return `[function ${value.name || 'anonymous'}]`;
    if (typeof value !== 'object' || value === null) return String(value);
    if (trail.includes(value)) return '[circular]';
    const isList = Array.isArray(value);
    const ownText = typeof value.toString === 'function' && value.toString !== Object.prototype.toString;
    if (ownText && !isList) return String(value);
    if (value instanceof Promise) return '[promise]';
    if (trail.length > 8) return '…';

    const part = (item) => inner(item, [...trail, value]);
    const join = (items, write) => {
      const texts = [];
      for (const item of items) {
        if (texts.push(texts.length < MOST_ITEMS ? write(item) : '…') > MOST_ITEMS) break;
      }
      return texts.join(', ');
    };
    if (isList) return `[${join(value, part)}]`;
    if (value instanceof Set) return `Set { ${join(value, part)} }`;
    if (value instanceof Map) return `Map { ${join(value, ([key, item]) => `${part(key)} => ${part(item)}`)} }`;
    const fields = join(Object.keys(value), (key) => `${/^[\w$]+$/.test(key) ? key : part(key)}: ${part(value[key])}`);
    return fields ? `{ ${fields} }` : '{}';
  }

  cue.show = (value) => (typeof value === 'string' ? value : inner(value, []));
}
