local run = waitFor("finished")
local flag = find("flag")
if learner.x ~= flag.x or learner.y ~= flag.y then
  fail("The robot stopped away from the flag.")
elseif #run.commands > 6 then
  fail("The robot got there by trying both ways. Look with blocked() first.")
else
  pass("Solved, with " .. #run.commands .. " commands!")
end
