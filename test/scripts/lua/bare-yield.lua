-- A yield outside a coroutine waits a tick.
for i = 1, 60 do
  coroutine.yield()
end
print(time()) -- expect: 1.0
