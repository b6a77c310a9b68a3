/** What the panel says to a screen reader. The player lets a page translate them. */
export const panelWords = [
  'Parameters',
  'Charts',
  '{name}, as a number',
  '{name} over time, now {latest}, on a scale from {low} to {high}',
] as const;

export type Say = (word: (typeof panelWords)[number], values?: Readonly<Record<string, string | number>>) => string;
