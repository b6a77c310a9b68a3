-- Pre-emption inside a coroutine is invisible.
print(coroutine.wrap(function() -- expect: 300000
  local n = 0
  for i = 1, 3e5 do
    n = n + 1
  end
  return n
end)())
