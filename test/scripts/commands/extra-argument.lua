-- An extra argument is refused.
move(1, 2) -- fault: /^move: takes 1 argument \(distance\), got 2$/
