on("enter", function(other)
  if other.name == "hero" then loadLevel(self.props.to, self.props.at) end
end)
