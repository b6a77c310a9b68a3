-- waitFor gives up after its time, or ends with the event.
print(waitFor("x", 1), time()) -- expect: nil 1.0
after(1, function() broadcast("x") end)
print(waitFor("x", 5), time()) -- expect: true 2.0
