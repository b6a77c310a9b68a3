-- Commands on one property take turns, and others run side by side.
all(function() move(100) end, function() turn(90) end)
print(time()) -- expect: 2.0
all(function() moveTo(0, 0, 1) end, function() turn(90) end)
print(time()) -- expect: 3.0
