-- A syntax error given to spawn.
wait(1)
) -- fault: /nexpected/
