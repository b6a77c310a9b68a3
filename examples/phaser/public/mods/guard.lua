-- stagecue: globals walkTo, isPointedAt
while true do
  race(function()
    while true do
      walkTo(650, 150)
      walkTo(150, 150)
    end
  end, function() repeat wait(0.1) until isPointedAt() end)
  say("Move along.", 1.5)
end
