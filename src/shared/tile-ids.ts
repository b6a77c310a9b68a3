// Tiled keeps flags in the top four bits of a tile's id. The fourth is only for hexagonal maps.

export const FLIP_X = 0x80000000;
export const FLIP_Y = 0x40000000;
/** Swaps x and y, before the other two. */
export const FLIP_DIAGONAL = 0x20000000;
export const TILE_BITS = 0x0fffffff;
