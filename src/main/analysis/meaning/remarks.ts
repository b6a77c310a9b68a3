// What the checks of a script's text share with those made as it runs.

export const wrapWarning =
  'a whole number is too big here, and wraps round to a wrong value: in Lua 5.3 they end at 2147483647. Start from a float, such as 1.0, or set lua to "5.4"';

/** Turns off the warnings about a script's line. */
export const IGNORE_COMMENT = /(--|\/\/) *stagecue: *ignore\b/;
