on("key", function(key)
  if key == "right" then
    step(key)
  end
end)
