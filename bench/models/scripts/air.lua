for _ = 1, getParameter("ticks") do
  diffuseField("scent", getParameter("diffusion"))
  decayField("scent", getParameter("evaporation"))
  wait(0)
end
