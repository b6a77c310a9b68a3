-- An error of the interpreter has its line.
wait(0.1)
wait(0.1)
local _ = {} + 1 -- fault: /arithmetic/
