-- pcall does not hide the memory limit.
wait(0.1)
pcall(function() wait(0.1) local _ = ("x"):rep(1e9) end) print("on") -- fault: /out of memory/
