import { SOLID } from '../../shared/geometry/level.ts';
import type { Box, Point, Terrain } from './terrain.ts';

/** The tiles that a search covers, their size, and the size of the walker's box. */
export interface Layout {
  readonly left: number;
  readonly top: number;
  readonly columns: number;
  readonly rows: number;
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly width: number;
  readonly height: number;
}

// What is shut at a node: itself, the ways to its right and below it, and the diagonals of the square between those.
const NODE = 1;
const RIGHT = 2;
const DOWN = 4;
const SQUARE = 8;

/** A share of a tile below this is rounding. */
const SLIVER = 1e-9;
/** A point is taken to be this large, so that it does not slip between two solids that touch. */
const SPECK = 1e-3;

/** A box that needs an even number of tiles stands on their corners, and any other on their centres. */
const offsetOf = (size: number, tile: number): number => (Math.max(1, Math.ceil(size / tile - SLIVER)) % 2) / 2;

/**
 * The places where a walker of one size can stand, one for each tile, and the ways between them.
 * Nodes are numbered row by row, and a shut border lies all round them.
 */
export class Grid {
  readonly stride: number;
  /** What to add to a node for each of the eight ways. The straight ones come first. */
  readonly ways: Int32Array;
  /** Their lengths, as whole numbers, so that equal routes compare equal. */
  readonly costs: Int32Array;
  /** The cost of one unit of length. */
  readonly scale: number;
  private readonly shut: Uint8Array;
  /** Where node 0 is, in tiles. */
  private readonly originX: number;
  private readonly originY: number;

  /** It starts as a copy of `base`, or else open. */
  constructor(
    readonly layout: Layout,
    base?: Grid,
  ) {
    const { left, top, columns, rows, tileWidth, tileHeight, width, height } = layout;
    const stride = (this.stride = columns + 2);
    this.originX = left - 1 + offsetOf(width, tileWidth);
    this.originY = top - 1 + offsetOf(height, tileHeight);
    this.ways = Int32Array.of(1, stride, -1, -stride, stride + 1, stride - 1, -stride - 1, 1 - stride);
    this.scale = 70 / Math.max(tileWidth, tileHeight);
    const [across, down] = [Math.ceil(tileWidth * this.scale - SLIVER), Math.ceil(tileHeight * this.scale - SLIVER)];
    const diagonal = Math.ceil(Math.sqrt(across * across + down * down));
    this.costs = Int32Array.of(across, down, across, down, diagonal, diagonal, diagonal, diagonal);
    this.shut = base ? base.shut.slice() : new Uint8Array(stride * (rows + 2));
    if (base) return;
    this.shutBetween(-1, -1, 0.5, Infinity);
    this.shutBetween(-1, -1, Infinity, 0.5);
    this.shutBetween(columns + 0.5, -1, Infinity, Infinity);
    this.shutBetween(-1, rows + 0.5, Infinity, Infinity);
  }

  get size(): number {
    return this.shut.length;
  }

  addTiles({ level, tileAt }: Terrain): this {
    if (!level) return this;
    const { left, top, columns, rows, tileWidth: width, tileHeight: height } = this.layout;
    const lastCol = Math.min(left + columns, level.left + level.columns);
    const lastRow = Math.min(top + rows, level.top + level.rows);
    for (let row = Math.max(top, level.top); row < lastRow; row++) {
      for (let col = Math.max(left, level.left); col < lastCol; col++)
        if (tileAt(col, row) === SOLID) this.add({ x: (col + 0.5) * width, y: (row + 0.5) * height, width, height });
    }
    return this;
  }

  /** Shuts all that a solid box is in the way of. */
  add({ x, y, width, height }: Box): void {
    const { layout } = this;
    const [col, row] = [x / layout.tileWidth - this.originX, y / layout.tileHeight - this.originY];
    const across = (width + (layout.width || SPECK)) / 2 / layout.tileWidth - SLIVER;
    const down = (height + (layout.height || SPECK)) / 2 / layout.tileHeight - SLIVER;
    this.shutBetween(col - across, row - down, col + across, row + down);
  }

  /** A bit for each of `ways` that is open from an open node. */
  exits(node: number): number {
    const { shut, stride } = this;
    const own = ~shut[node];
    const left = ~shut[node - 1];
    const above = ~shut[node - stride];
    return (
      (own & RIGHT && 1) |
      (own & DOWN && 2) |
      (left & RIGHT && 4) |
      (above & DOWN && 8) |
      (own & SQUARE && 16) |
      (left & SQUARE && 32) |
      (~shut[node - stride - 1] & SQUARE && 64) |
      (above & SQUARE && 128)
    );
  }

  pointOf(node: number): Point {
    const { stride, layout } = this;
    return {
      x: ((node % stride) + this.originX) * layout.tileWidth,
      y: (Math.floor(node / stride) + this.originY) * layout.tileHeight,
    };
  }

  /** The open nodes that lie in a box, or within so many tiles of it. */
  around({ x, y, width, height }: Box, tiles: number): number[] {
    const { columns, rows, tileWidth, tileHeight } = this.layout;
    const [col, across] = [x / tileWidth - this.originX, width / 2 / tileWidth + tiles];
    const [row, down] = [y / tileHeight - this.originY, height / 2 / tileHeight + tiles];
    const nodes = [];
    for (let j = Math.max(1, Math.ceil(row - down)); j <= Math.min(rows, row + down); j++) {
      for (let i = Math.max(1, Math.ceil(col - across)); i <= Math.min(columns, col + across); i++)
        if (!(this.shut[j * this.stride + i] & NODE)) nodes.push(j * this.stride + i);
    }
    return nodes;
  }

  /** Shuts all that lies strictly within these columns and rows of nodes. */
  private shutBetween(left: number, top: number, right: number, bottom: number): void {
    const { shut, stride } = this;
    const [endCol, endRow] = [Math.min(stride, right), Math.min(shut.length / stride, bottom)];
    for (let row = Math.max(0, Math.floor(top)); row < endRow; row++) {
      for (let col = Math.max(0, Math.floor(left)); col < endCol; col++) {
        const [inCol, inRow] = [col > left, row > top];
        shut[row * stride + col] |= SQUARE | (inRow ? RIGHT : 0) | (inCol ? DOWN : 0) | (inCol && inRow ? NODE : 0);
      }
    }
  }
}
