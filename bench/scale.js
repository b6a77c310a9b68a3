/**
 * How much a section does. `count` is the usual crowd, of which the other crowds are multiples,
 * `seconds` is the length of a live trial, and `rounds(n)` is how many of the n turns the sides take.
 */
export const scales = {
  full: { count: 10_000, seconds: 5, rounds: (wanted) => wanted },
  small: { count: 100, seconds: 2, rounds: () => 1, small: true },
};
