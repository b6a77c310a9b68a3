-- `send` on a script's own handle raises the event in itself.
on("x", function(value) print(value) end) -- expect: 1
self:send("x", 1)
