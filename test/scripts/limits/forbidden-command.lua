-- A command outside the list.
-- actor: { commands: [ 'move' ] }
move(1)
print(1) -- expect: 1
teleport(9, 9) -- fault: /^teleport: not allowed here \(allowed: move\)$/
