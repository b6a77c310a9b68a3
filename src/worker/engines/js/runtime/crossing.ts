/** Names a script's value if it is of a kind that cannot cross to the worker. An instance of a class crosses as a record. */
export function foreignKind(value: unknown): string | undefined {
  const type = typeof value;
  if (type === 'function' || type === 'symbol' || type === 'bigint') return `a ${type}`;
  if (type !== 'object' || value === null || Array.isArray(value) || !Object.getPrototypeOf(value)) return undefined;
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  return kind === 'Object' ? undefined : `a ${kind.slice(0, 38)}`;
}
