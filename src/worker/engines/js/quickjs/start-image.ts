import type { Pointer, QuickJs } from './quickjs.ts';

const PAGE_WORDS = 65536 / 4;

/**
 * What a worker keeps from one VM for the next, when it serves stage after stage, as in marking.
 * Copying the heap as it was before any script ran takes a fraction of the time that installing the runtime does.
 * A new QuickJs makes the same allocations as the one that was copied, so its own pointers still hold.
 */
export class StartImage {
  private compiled: Promise<WebAssembly.Module> | undefined;
  private starts = 0;
  private image: { settings: string; installed: Pointer; pages: [number, Int32Array][] } | undefined;

  constructor(private readonly wasm: () => Promise<Uint8Array<ArrayBuffer>>) {}

  get module(): Promise<WebAssembly.Module> {
    return (this.compiled ??= this.wasm().then((bytes) => WebAssembly.compile(bytes)));
  }

  /** Leaves a new VM as `install` would with these settings, and returns what that does. */
  start(vm: QuickJs, settings: string, install: () => Pointer): Pointer {
    if (this.image?.settings === settings) {
      for (const [at, page] of this.image.pages) vm.words.set(page, at);
      return this.image.installed;
    }
    const size = vm.words.length;
    const installed = install();
    // Most workers serve one stage, and should not pay for a copy.
    if (!this.starts++ || vm.words.length !== size) return installed;
    const pages: [number, Int32Array][] = [];
    for (let at = 0; at < size; at += PAGE_WORDS) {
      const page = vm.words.subarray(at, at + PAGE_WORDS);
      if (page.some(Boolean)) pages.push([at, page.slice()]);
    }
    this.image = { settings, installed, pages };
    return installed;
  }
}
