-- Solids still stop a move, and triggers still notice it.
-- others: [{ name: 'wall', x: 105, width: 10, height: 99, solid: true },
--   { name: 'gate', x: 50, width: 10, height: 99, trigger: true }]
local entered = on("enter", function(other) print(other.name, time()) end) -- expect: gate 0.0
instantly(function() print(move(500), self.x, time()) end) -- expect: false 100.0 0.0
entered.cancel()
