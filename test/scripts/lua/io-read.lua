-- A script that reads the console is told what to use.
io.read() -- fault: /use ask/
