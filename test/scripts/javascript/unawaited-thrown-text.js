// A thrown text that nobody awaits has its line.
(async () => {
  wait(1);

  throw 'text'; // fault: /^text$/
})();
