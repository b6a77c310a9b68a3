// An error in a timer has its line.
setTimeout(() => {
  throw new RangeError('t'); // fault: /^RangeError: t$/
});
