/**
 * Decodes a file that the build has gzipped and written in base64. Base64 of the raw bytes would
 * compress a quarter worse in transit.
 */
export async function unpack(text: string): Promise<Uint8Array<ArrayBuffer>> {
  const binary = atob(text);
  const packed = new Uint8Array(binary.length);
  for (let i = 0; i < packed.length; i++) packed[i] = binary.charCodeAt(i);
  const zlib = globalThis.process?.getBuiltinModule?.('node:zlib');
  // Node takes longer to load its web streams than to do all the rest.
  if (zlib) return zlib.gunzipSync(packed);
  const stream = new Response(packed).body!.pipeThrough(new DecompressionStream('gzip'));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
