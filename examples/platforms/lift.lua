while true do
  wait(1.5)
  moveTo(528, 136, 3, "easeInOut")
  wait(1.5)
  moveTo(528, 360, 2, "easeInOut")
end
