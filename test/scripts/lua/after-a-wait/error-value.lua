-- An error may be any value.
wait(0.1)
error(setmetatable({}, { __tostring = function() return "odd" end })) -- fault: /^odd$/
