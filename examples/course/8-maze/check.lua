local run = waitFor("finished")
local flag = find("flag")
if learner.x ~= flag.x or learner.y ~= flag.y then
  fail("The robot stopped away from the flag.")
else
  pass("Solved, with " .. #run.commands .. " commands!")
end
