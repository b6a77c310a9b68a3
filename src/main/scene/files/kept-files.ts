/** The texts of files that have been read, by URL, so that a scene can be loaded again without the network. */
export class KeptFiles {
  private readonly texts = new Map<string, string>();
  private readonly doubted = new Set<string>();

  keep(url: URL, text: string): void {
    this.texts.set(url.href, text);
    this.doubted.delete(url.href);
  }

  /** Each file will be read once more, and its copy used only if that fails for want of a network. */
  doubt(): void {
    for (const href of this.texts.keys()) this.doubted.add(href);
  }

  copyOf(url: URL): { readonly text: string; readonly isDoubted: boolean } | undefined {
    const text = this.texts.get(url.href);
    return text === undefined ? undefined : { text, isDoubted: this.doubted.has(url.href) };
  }
}
