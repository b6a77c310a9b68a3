-- A command may wait inside pcall.
print(pcall(function() -- expect: true 1.0
  move(100)
  return time()
end))
