-- The command over the limit has its line.
-- stage: { limits: { commands: 2 } }
turn(1)
turn(1)
turn(1) -- fault: /limits\.commands/
turn(1)
