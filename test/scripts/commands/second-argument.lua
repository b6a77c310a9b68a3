-- A second argument is refused.
wait(0.1)
turn(1, 2) -- fault: /^turn: takes 1 argument/
