-- What was written before a fault is not lost.
io.write("so far") -- expect: so far
io.write({}) -- fault: bad argument #1 to 'write' (string expected, got table)
