-- Refusals and failures can be caught again and again, and the script goes on.
-- actor: { speed: 1e-300 }
local caught = 0
for i = 1, 300 do
  if not pcall(function() wait(-1) end) then caught = caught + 1 end
  if i % 100 == 0 and not pcall(function()
    wait(0.1)
    move(1e300)
  end) then caught = caught + 1 end
end
turn(90)
print(caught, self.heading, time()) -- expect: 303 90.0 1.3
