export const engines = { lua53: 'Lua 5.3', lua54: 'Lua 5.4', js: 'JavaScript' };

export const whole = (number) => Math.round(number).toLocaleString('en-US');
export const ms = (number) => `${number < 100 ? number.toFixed(number < 10 ? 2 : 1) : whole(number)} ms`;
export const percent = (share) => `${(share * 100).toFixed(1)}%`;
export const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} KB`;
export const times = (ratio) => `${ratio.toFixed(ratio < 2 ? 2 : 1)} ×`;

/** Marks a figure that misses its target. */
export const judged = (text, met) => (met ? text : `${text} (misses)`);
export const atLeast = (ratio, target) => judged(times(ratio), ratio >= target);
export const atMost = (ratio, target) => judged(times(ratio), ratio <= target);

export function table(header, rows) {
  const widths = header.map((_, i) => Math.max(...[header, ...rows].map((row) => row[i]?.length ?? 0)));
  const line = (row) => `| ${widths.map((width, i) => (row[i] ?? '').padEnd(width)).join(' | ')} |`;
  console.log([header, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n'));
}
