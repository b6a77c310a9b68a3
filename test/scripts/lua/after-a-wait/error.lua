-- An error has its line.
wait(0.1)
error("no") -- fault: /^no$/
