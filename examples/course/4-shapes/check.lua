local run = waitFor("finished")
if not run.sameDrawing then
  fail(run.difference)
elseif run.lines > 11 then
  fail("The drawing is right, but it takes " .. run.lines .. " lines. One function does it in 11 or fewer.")
else
  pass()
end
