-- A failure after the wait has the line of its call.
-- actor: { speed: 1e-300 }
wait(0.1)
move(1e300) -- fault: /too far/
print("on")
