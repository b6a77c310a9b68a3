/** Images by URL. One that is still loading, or that failed, is not drawn. */
export class Pictures {
  private readonly images = new Map<string, HTMLImageElement>();

  constructor(private readonly onLoad: () => void) {}

  get(url: string | undefined): HTMLImageElement | undefined {
    if (!url) return undefined;
    let image = this.images.get(url);
    if (!image) {
      this.images.set(url, (image = new Image()));
      image.addEventListener('load', this.onLoad);
      image.addEventListener('error', () =>
        console.warn('%s', `stagecue: the image ${url.slice(0, 200)} could not be loaded`),
      );
      image.src = url;
    }
    return image.complete && image.naturalWidth ? image : undefined;
  }
}
