local run = waitFor("finished")
if run.sameDrawing then pass("That is a square!") else fail(run.difference) end
