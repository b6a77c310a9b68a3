on("enter", function(visitor)
  if visitor.name == "player" then send(find("baker"), "customer", visitor) end
end)
