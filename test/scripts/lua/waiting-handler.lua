-- An xpcall handler may wait.
print(xpcall(error, function(e) -- expect: false t1.0
  wait(1)
  return e .. time()
end, "t"))
