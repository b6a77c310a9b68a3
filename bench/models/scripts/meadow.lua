local steps = 0
for _ = 1, getParameter("ticks") do
  steps = steps + countActors("sheep") + countActors("wolf")
  growField("grass", getParameter("regrowth"), 1)
  wait(0)
end
self.props.work = { steps = steps, sheep = countActors("sheep"), wolves = countActors("wolf"), grass = sumField("grass") }
