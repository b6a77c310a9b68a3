-- Moves and turns take no time, but waits do.
print(instantly(function()
  all(function() move(30) end, function() turn(90) end)
  print(move(40), self.x, self.y, time()) -- expect: true 30.0 40.0 0.0
  wait(1)
  return "done"
end)) -- expect: done
move(100)
print(self.y, time()) -- expect: 140.0 2.0
instantly(function()
  move("far") -- fault: /distance must be a number/
end)
