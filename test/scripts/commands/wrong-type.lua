-- An argument of the wrong type is refused.
move("far") -- fault: /^move: distance must be a number, got "far"$/
