while not atFlag() and not blocked() do
  step()
end
