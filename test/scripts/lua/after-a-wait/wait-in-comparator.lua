-- A wait in a sort comparator is still refused.
wait(0.5)
print((pcall(table.sort, { 2, 1 }, function() wait(1) end))) -- expect: false
wait(0.5)
print(time()) -- expect: 1.0
