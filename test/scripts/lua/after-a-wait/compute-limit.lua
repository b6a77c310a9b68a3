-- pcall does not hide the compute limit.
-- stage: { limits: { compute: 100000 } }
pcall(function() wait(0.1)
while true do end end) print("on") -- fault: /limits\.compute/
