-- pcall does not hide the compute limit.
-- stage: { limits: { compute: 100000 } }
pcall(function()
  wait(0.1)
  while true do end -- fault: /limits\.compute/
end)
print("on")
