on("key", function(key)
  if key == "left" or key == "right" or key == "up" or key == "down" then
    step(key)
  end
end)
