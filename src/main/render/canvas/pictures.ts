/** Images by URL. One that is still loading, or that failed, is not drawn. */
export class Pictures {
  private readonly plain = new Map<string, HTMLImageElement>();
  private readonly readable = new Map<string, HTMLImageElement>();

  constructor(private readonly onLoad: () => void) {}

  /** With `toRead`, another origin is first asked to let its pixels be read. */
  get(url: string | undefined, toRead = false): HTMLImageElement | undefined {
    if (!url) return undefined;
    const images = toRead ? this.readable : this.plain;
    let image = images.get(url);
    if (!image) images.set(url, (image = this.load(url, toRead)));
    return image.complete && image.naturalWidth ? image : undefined;
  }

  private load(url: string, toRead: boolean): HTMLImageElement {
    const image = new Image();
    image.addEventListener('load', this.onLoad);
    image.addEventListener('error', () => {
      if (toRead) this.readable.set(url, this.load(url, false));
      else console.warn('%s', `stagecue: the image ${url.slice(0, 200)} could not be loaded`);
    });
    if (toRead) image.crossOrigin = 'anonymous';
    image.src = url;
    return image;
  }
}
