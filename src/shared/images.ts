/** A script chooses its sprite, so only a plain relative path counts as an image: never another site, or a query. */
export function isImagePath(sprite: string): boolean {
  return /^[\p{L}\p{N}_\-.][\p{L}\p{N}_\-./ ]*\.(png|jpe?g|gif|webp|svg|avif)$/iu.test(sprite);
}
