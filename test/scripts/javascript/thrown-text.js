// A thrown text has its line.
wait(1)
throw "text" // fault: /^text$/
