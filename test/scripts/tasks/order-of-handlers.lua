-- Handlers run in the order in which they were made.
on("e", function() print(1) end)
-- expect 1: 1
-- expect 3: 1
h = on("e", function()
  print(2) -- expect 2: 2
  h.cancel()
end)
send(self, "e")
send(self, "e")
