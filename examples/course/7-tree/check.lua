local run = waitFor("finished")
if not run.sameDrawing then
  fail(run.difference)
elseif run.lines > 18 then
  fail("The drawing is right, but it takes " .. run.lines .. " lines. Recursion does it in 18 or fewer.")
else
  pass()
end
