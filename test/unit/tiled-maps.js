// Small Tiled maps, written in place.
import { Stage } from 'stagecue';
import { watch } from '../rig.js';

/** Loads the first of these files as the level, and gathers the warnings as `file:line: message`. */
export async function open(files, level = {}, scene = {}) {
  const file = Object.keys(files)[0];
  const rig = watch(await Stage.load({ version: 1, level: { file, ...level }, files, ...scene }));
  const warnings = [];
  rig.stage.on('warning', (each) => warnings.push(`${each.file}:${each.line}: ${each.message}`));
  await rig.stage.advance(0);
  const { tiles, columns, rows } = rig.stage.level;
  const walls = () => Array.from({ length: rows }, (_, y) => tiles.subarray(y * columns, (y + 1) * columns).join(''));
  return Object.assign(rig, { warnings, walls });
}

/** Four tiles by four, of 16 units each. */
export const map = (inner, more = '') =>
  `<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16" ${more}>${inner}</map>`;

export const tileset = (inner, more = 'tilewidth="16" tileheight="16"') =>
  `<tileset firstgid="1" name="set" ${more}>${inner}</tileset>`;

/** The ids fill the layer from its top left. */
export const layer = (ids, more = 'name="tiles"', inner = '') =>
  `<layer width="4" height="4" ${more}>${inner}<data encoding="csv">${Array.from({ length: 16 }, (_, i) => ids[i] ?? 0)}</data></layer>`;

export const objects = (inner, more = '') => `<objectgroup ${more}>${inner}</objectgroup>`;

/** Takes `{ name: value }`, or `{ 'name:type': value }`. A boolean needs no type. */
export function properties(record) {
  const write = ([key, value]) => {
    const [name, type = typeof value === 'boolean' ? 'bool' : 'string'] = key.split(':');
    return `<property name="${name}" type="${type}" value="${value}"/>`;
  };
  return `<properties>${Object.entries(record).map(write).join('')}</properties>`;
}

export const nested = (before, after, depth) => before.repeat(depth) + after.repeat(depth);

export function luaOf(value) {
  if (typeof value === 'string')
    return `"${value.replace(/["\\\p{Cc}]/gu, (mark) => `\\u{${mark.codePointAt(0).toString(16)}}`)}"`;
  if (typeof value !== 'object') return String(value);
  const write = ([key, item]) => (Array.isArray(value) ? '' : `[${luaOf(key)}] = `) + luaOf(item);
  return `{ ${Object.entries(value).map(write).join(', ')} }`;
}
