/** The most characters in a typed answer. */
export const LONGEST_ANSWER = 10_000;
