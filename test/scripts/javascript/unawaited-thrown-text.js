// A thrown text that nobody awaits.
(async () => { wait(1)

throw "text" })() // fault: /^text$/
