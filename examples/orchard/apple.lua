-- The tileset gives this script to every apple on the map.
on("enter", function(other)
  if other.name ~= "hero" then return end
  send(other, "picked")
  remove()
end)
