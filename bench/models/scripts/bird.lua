local cos, sin, atan = math.cos, math.sin, math.atan
local RADIANS = math.pi / 180
local sight, stride, pull, ticks = self.props.sight, self.props.stride, self.props.pull, self.props.ticks
local seen = 0
for _ = 1, ticks do
  local heading = self.heading * RADIANS
  local dx, dy = cos(heading), sin(heading)
  local others = nearby(sight)
  for i = 1, #others do
    local theirs = others[i].heading * RADIANS
    dx, dy = dx + cos(theirs) * pull, dy + sin(theirs) * pull
  end
  seen = seen + #others
  heading = atan(dy, dx)
  teleport(self.x + cos(heading) * stride, self.y + sin(heading) * stride, heading / RADIANS)
  wait(0)
end
self.props.seen = seen
