local run = waitFor("finished")
local flag, steps = find("flag"), 0
for _, command in ipairs(run.commands) do
  if command.name == "step" then steps = steps + 1 end
end
if learner.x ~= flag.x or learner.y ~= flag.y then
  fail("The robot stopped away from the flag.")
elseif steps > 6 then
  fail("The robot got there by trying both ways. Look with blocked() first.")
else
  pass("Solved, with " .. #run.commands .. " commands!")
end
