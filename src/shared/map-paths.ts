const PATH = String.raw`[\p{L}\p{N}_\-.][\p{L}\p{N}_\-./ ]{0,200}`;

/** A script chooses which map it loads, so only a plain relative path counts: never another site, or a query. */
export const isMapPath = (path: string): boolean => new RegExp(`^${PATH}\\.(tmx|tmj|json|lua)$`, 'iu').test(path);

/** The maps that a text names in quotes: any .tmx or .tmj, and whatever it passes to `loadLevel`. */
export const mapPathsIn = (text: string): string[] =>
  [
    ...text.matchAll(new RegExp(`["'\`](${PATH}\\.tm[xj])["'\`]`, 'giu')),
    ...text.matchAll(new RegExp(`\\bloadLevel[\\s(]{0,9}["'\`](${PATH}\\.(?:json|lua))["'\`]`, 'giu')),
  ].map(([, path]) => path);
