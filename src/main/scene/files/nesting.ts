/** How many lists, records or elements may stand one inside another, in any file that a scene reads. */
export const DEEPEST = 200;

export const tooDeep = (deepest = DEEPEST): string => `the file is nested too deeply: more than ${deepest} levels`;

/** A scene also has room for any value that its stage allows. A save may write two levels for each of a value's. */
export const deepestScene = (valueDepth = 0): number => Math.min(Math.max(DEEPEST, 2 * valueDepth + 8), 10 * DEEPEST);
