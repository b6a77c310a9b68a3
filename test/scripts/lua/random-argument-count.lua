-- math.random takes at most two arguments.
math.random(1, 2, 3) -- fault: wrong number of arguments
