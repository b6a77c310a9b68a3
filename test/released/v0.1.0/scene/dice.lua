return { roll = function() return math.random(6) end }
