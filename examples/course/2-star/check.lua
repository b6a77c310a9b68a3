local run = waitFor("finished")
if not run.sameDrawing then
  fail(run.difference)
elseif run.lines > 6 then
  fail("The drawing is right, but it takes " .. run.lines .. " lines. A loop does it in 6 or fewer.")
else
  pass()
end
