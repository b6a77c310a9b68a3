while true do
  moveTo(528, 140, 3, "easeInOut")
  wait(1)
  moveTo(528, 376, 1.5, "bounce")
  wait(1)
end
