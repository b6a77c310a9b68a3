const short = (n: number): number => Number(n.toFixed(3));

/** Text as it must be written in XML, which cannot hold control characters at all. */
export const escapeXml = (text: string): string =>
  text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ').replace(/[<>&"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** As much of a canvas's context as the built-in shapes use, writing SVG elements. */
export class SvgContext {
  readonly elements: string[] = [];
  fillStyle = '';
  strokeStyle = '';
  globalAlpha = 1;
  private transform = '';
  private path = '';
  private dashes = '';
  private readonly saved: [string, number, string][] = [];

  save(): void {
    this.saved.push([this.fillStyle, this.globalAlpha, this.transform]);
  }

  restore(): void {
    [this.fillStyle, this.globalAlpha, this.transform] = this.saved.pop()!;
  }

  translate(x: number, y: number): void {
    this.transform += ` translate(${x} ${y})`;
  }

  scale(x: number, y: number): void {
    this.transform += ` scale(${x} ${y})`;
  }

  rotate(radians: number): void {
    this.transform += ` rotate(${short((radians * 180) / Math.PI)})`;
  }

  beginPath(): void {
    this.path = '';
  }

  moveTo(x: number, y: number): void {
    this.add('M', x, y);
  }

  lineTo(x: number, y: number): void {
    this.add(this.path ? 'L' : 'M', x, y);
  }

  quadraticCurveTo(cx: number, cy: number, x: number, y: number): void {
    this.add('Q', cx, cy, x, y);
  }

  /** Takes less than half a turn. */
  arc(x: number, y: number, radius: number, from: number, to: number): void {
    this.lineTo(x + radius * Math.cos(from), y + radius * Math.sin(from));
    this.add('A', radius, radius, 0, 0, 1, x + radius * Math.cos(to), y + radius * Math.sin(to));
  }

  /** Takes a whole ellipse that is not turned. */
  ellipse(x: number, y: number, rx: number, ry: number): void {
    this.moveTo(x - rx, y);
    for (const end of [x + rx, x - rx]) this.add('A', rx, ry, 0, 0, 1, end, y);
  }

  roundRect(x: number, y: number, width: number, height: number, radii: number | number[]): void {
    const [a, b, c, d] = [0, 1, 2, 3].map((corner) =>
      Math.min(typeof radii === 'number' ? radii : radii[corner], width / 2, height / 2),
    );
    const [right, bottom] = [x + width, y + height];
    this.corner(x, y + a, a, x + a, y);
    this.corner(right - b, y, b, right, y + b);
    this.corner(right, bottom - c, c, right - c, bottom);
    this.corner(x + d, bottom, d, x, bottom - d);
  }

  fill(): void {
    this.element('path', `d="${this.path}" fill="${escapeXml(this.fillStyle)}"`);
  }

  fillRect(x: number, y: number, width: number, height: number): void {
    this.element('rect', `x="${x}" y="${y}" width="${width}" height="${height}" fill="${escapeXml(this.fillStyle)}"`);
  }

  setLineDash(dashes: number[]): void {
    this.dashes = dashes.join(' ');
  }

  strokeRect(x: number, y: number, width: number, height: number): void {
    const line = `fill="none" stroke="${escapeXml(this.strokeStyle)}" stroke-dasharray="${this.dashes}"`;
    this.element('rect', `x="${x}" y="${y}" width="${width}" height="${height}" ${line}`);
  }

  /** Adds an element under the present transform and opacity. Its content is XML. */
  element(name: string, attributes: string, content = ''): void {
    const opacity = this.globalAlpha < 1 ? ` opacity="${short(this.globalAlpha)}"` : '';
    const start = `<${name} ${attributes} transform="${this.transform.trim()}"${opacity}`;
    this.elements.push(content ? `${start}>${content}</${name}>` : `${start}/>`);
  }

  private corner(fromX: number, fromY: number, radius: number, x: number, y: number): void {
    this.lineTo(fromX, fromY);
    this.add('A', radius, radius, 0, 0, 1, x, y);
  }

  private add(letter: string, ...numbers: number[]): void {
    this.path += letter + numbers.map(short).join(' ');
  }
}
