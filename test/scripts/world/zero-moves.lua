-- Zero moves in a row.
for i = 1, 50 do
  move(0)
end
print(time()) -- expect: 0.0
