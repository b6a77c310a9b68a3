-- all waits for every function, and gives their results in order.
print(all(function() -- expect: a b
  wait(2)
  return "a"
end, function() return "b" end))
print(time()) -- expect: 2.0
