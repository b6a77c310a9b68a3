export interface Palette {
  readonly background: string;
  readonly floor: string;
  readonly grid: string;
  readonly wall: string;
  readonly wallTop: string;
  readonly text: string;
  readonly bubble: string;
  readonly bubbleText: string;
  readonly accent: string;
  /** For actors without a colour of their own. */
  readonly actors: readonly string[];
  /** For tiles 2 to 9: grass, water, sand, path, wood, flowers, lava and ice. */
  readonly tiles: readonly string[];
}

export const palettes: Readonly<Record<'light' | 'dark', Palette>> = {
  light: {
    background: '#eef1f6',
    floor: '#fbfcfe',
    grid: '#1d28400f',
    wall: '#56627c',
    wallTop: '#7582a0',
    text: '#1d2433',
    bubble: '#ffffff',
    bubbleText: '#1d2433',
    accent: '#2f5fd0',
    actors: ['#e2662c', '#2f7de1', '#2a9d5c', '#c2418f', '#8659d6', '#b58800'],
    tiles: ['#bfe3a8', '#9cd0f2', '#f3e3b3', '#ddd2c0', '#cfa578', '#f4c4dc', '#f59a6b', '#d8f3f7'],
  },
  dark: {
    background: '#11151f',
    floor: '#1a2030',
    grid: '#ffffff0b',
    wall: '#39445f',
    wallTop: '#4f5d80',
    text: '#e8ecf6',
    bubble: '#f4f6fb',
    bubbleText: '#1d2433',
    accent: '#2f5fd0',
    actors: ['#ff9457', '#62a8ff', '#5fd393', '#f57bc0', '#b292ff', '#f2cc4d'],
    tiles: ['#27452f', '#1d4263', '#54492c', '#3d3a3a', '#553c27', '#55304a', '#7d3820', '#2f5560'],
  },
};

export const font = (size: number, weight = 500): string => `${weight} ${size}px Inter, system-ui, sans-serif`;

/** A colour that follows from the name, so that it is the same in every run. */
export function colorFor(name: string, { actors }: Palette): string {
  let sum = 0;
  for (let i = 0; i < name.length; i++) sum += name.charCodeAt(i);
  return actors[sum % actors.length];
}
