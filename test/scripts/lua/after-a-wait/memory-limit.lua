-- pcall does not hide the memory limit. The fault has the line of the pcall.
wait(0.1)
pcall(function() -- fault: /out of memory/
  wait(0.1)
  local _ = ("x"):rep(1e9)
end)
print("on")
