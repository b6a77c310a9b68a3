for i = 1, 3 do
  step()
end
step("up")
step("up")
