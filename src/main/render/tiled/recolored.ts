import type { Pictures } from '../canvas/pictures.ts';

export type Picture = HTMLImageElement | HTMLCanvasElement;

function copyOf(picture: Picture): CanvasRenderingContext2D {
  const { width, height } = picture;
  const pen = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d')!;
  pen.drawImage(picture, 0, 0);
  return pen;
}

/** `color` is `#rrggbb`. */
function withoutColor(image: HTMLImageElement, color: string): Picture {
  const pen = copyOf(image);
  const unwanted = parseInt(color.slice(1, 7), 16);
  try {
    const pixels = pen.getImageData(0, 0, image.width, image.height);
    const { data } = pixels;
    for (let i = 0; i < data.length; i += 4)
      if (((data[i] << 16) | (data[i + 1] << 8) | data[i + 2]) === unwanted) data[i + 3] = 0;
    pen.putImageData(pixels, 0, 0);
  } catch {
    console.warn('%s', `stagecue: the image ${image.src.slice(0, 200)} needs CORS headers for its transparent colour`);
  }
  return pen.canvas;
}

/** `tint` is `#rrggbb`, or `#rrggbbaa`. */
function tinted(picture: Picture, tint: string): Picture {
  const pen = copyOf(picture);
  pen.globalCompositeOperation = 'multiply';
  pen.fillStyle = tint.slice(0, 7);
  pen.fillRect(0, 0, picture.width, picture.height);
  pen.globalCompositeOperation = 'destination-in';
  pen.globalAlpha = parseInt(tint.slice(7) || 'ff', 16) / 255;
  pen.drawImage(picture, 0, 0);
  return pen.canvas;
}

/** Pictures with a transparent colour taken out, and a tint put on. Each is made once. */
export class Recolored {
  private readonly made = new Map<HTMLImageElement, Map<string, Picture>>();

  constructor(private readonly pictures: Pictures) {}

  get(url: string | undefined, transparent: string | undefined, tint: string | undefined): Picture | undefined {
    const image = this.pictures.get(url, !!transparent);
    if (!image || !(transparent ?? tint)) return image;
    let versions = this.made.get(image);
    if (!versions) this.made.set(image, (versions = new Map()));
    const key = `${transparent} ${tint}`;
    if (!versions.has(key)) {
      const clear = transparent ? withoutColor(image, transparent) : image;
      versions.set(key, tint ? tinted(clear, tint) : clear);
    }
    return versions.get(key);
  }
}
