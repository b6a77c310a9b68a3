-- wait(0) lasts one tick.
for i = 1, 60 do
  wait(0)
end
print(time()) -- expect: 1.0
