-- A missing argument is refused.
move() -- fault: /got nothing$/
