-- stage: { limits: { tasks: 200 } }
while true do task(function() wait(99) end) end -- fault: /limits\.tasks/
