// NaN is refused.
move(0/0) // fault: /^move: distance must be a number, got NaN$/
