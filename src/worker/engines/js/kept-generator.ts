import type { Pointer, QuickJs } from './quickjs.ts';

/** Word offsets: in an object, of its class's data; and in a generator's data, of its frame. */
const OFFSET = { data: 8, frame: 1 };

/** A script's top level, parked on a command. Whoever resumes or abandons it frees the pointer, or parks it again. */
export class KeptGenerator {
  /** Where its object is in the heap, in words. */
  readonly object: number;

  constructor(
    vm: QuickJs,
    readonly pointer: Pointer,
    /** The code of its command's place. */
    public place: number,
  ) {
    this.object = vm.words[pointer >> 2] >> 2;
  }
}

/** Follows each generator to its frame. The sum means nothing, so a change in QuickJS's layout would only cost time. */
export function prefetchGenerators({ words }: QuickJs, fibers: readonly unknown[]): number {
  let sum = 0;
  const links: number[] = [];
  for (const fiber of fibers) if (fiber instanceof KeptGenerator) links.push(fiber.object, fiber.pointer >> 2);
  for (let i = 0; i < links.length; i += 2) {
    sum |= words[links[i + 1]];
    links[i] = words[links[i] + OFFSET.data] >> 2;
  }
  for (let i = 0; i < links.length; i += 2) links[i] = words[links[i] + OFFSET.frame] >> 2;
  for (let i = 0; i < links.length; i += 2) sum |= words[links[i]] | words[links[i] + 16] | words[links[i] + 32];
  return sum & 1;
}
