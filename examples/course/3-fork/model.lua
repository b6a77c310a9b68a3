for i = 1, 3 do
  step()
end
if blocked("up") then
  step("down")
  step("down")
else
  step("up")
  step("up")
end
