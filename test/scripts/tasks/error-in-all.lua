-- An error in all cancels the rest, and can be caught.
print(pcall(all, function() move(500) end, function() -- expect: false x
  wait(1)
  error("x", 0)
end))
wait(1)
print(self.x) -- expect: 100.0
