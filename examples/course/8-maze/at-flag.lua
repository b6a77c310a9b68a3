function atFlag()
  local flag = find("flag")
  return self.x == flag.x and self.y == flag.y
end
