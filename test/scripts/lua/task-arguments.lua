-- A task may be a built-in, or take any number of arguments.
on("e", print) -- expect: 7
on("e", function(...)
  wait(1)
  print(select("#", ...), ...) -- expect: 1 7
end)
send(self, "e", 7)
