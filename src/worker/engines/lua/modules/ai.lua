-- Ready behaviours for an actor on a grid. Each runs until the script is stopped; to give an actor
-- several, start each with `task`, or list several scripts.
local ai = {}

local DIRECTIONS = { "left", "up", "right", "down" }
-- Letters go by their place on the keyboard, and arrows by name.
local KEYS = { KeyA = "left", KeyW = "up", KeyD = "right", KeyS = "down", left = "left", up = "up", right = "right", down = "down" }
local KEY_ORDER = { "KeyA", "KeyW", "KeyD", "KeyS", "left", "up", "right", "down" }

-- The directions that lead toward an actor, the more direct first.
local function toward(other)
  local dx, dy = other.x - self.x, other.y - self.y
  local across = math.abs(dx) > 1e-6 and (dx < 0 and "left" or "right") or nil
  local along = math.abs(dy) > 1e-6 and (dy < 0 and "up" or "down") or nil
  if math.abs(dy) > math.abs(dx) then return along, across end
  return across, along
end

local function face(other)
  self.heading = ({ right = 0, down = 90, left = 180, up = 270 })[toward(other) or ""] or self.heading
end

local function within(other, tiles)
  local dx, dy, reach = other.x - self.x, other.y - self.y, tiles * tileSize()
  return dx * dx + dy * dy <= reach * reach + 1e-6
end

function ai.wander(options)
  local pause = options and options.pause or 2
  while true do
    wait(pause * (0.5 + math.random()))
    local direction = DIRECTIONS[math.random(4)]
    if not self.props.busy then step(direction) end
  end
end

function ai.chase(name, options)
  options = options or {}
  local sight, damage, pause = options.sight or 6, options.damage or 1, options.pause or 0.5
  local isGoingRound = false
  while true do
    local prey = find(name)
    if prey and within(prey, 1.25) then
      isGoingRound = false
      face(prey)
      if prey.props.health then prey:changeProp("health", -damage, 0) end
      send(prey, "attacked", self)
    elseif prey and (isGoingRound or within(prey, sight)) then
      local path = self:findPath(prey)
      isGoingRound = path ~= nil and #path > 1
      local first, second = toward(isGoingRound and path[1] or prey)
      if not step(first) and second then step(second) end
    end
    wait(pause)
  end
end

function ai.meet(tag, options)
  options = options or {}
  local greeting, pause = options.greeting or "Hello!", options.pause or 8
  while true do
    local other = nearby(tileSize() * 1.1, tag)[1]
    if other then
      self.props.busy = true
      face(other)
      send(other, "met", self)
      say(greeting)
      self.props.busy = nil
      wait(pause)
    end
    wait(0.25)
  end
end

function ai.keyboard()
  while true do
    local direction
    for _, key in ipairs(KEY_ORDER) do direction = direction or isDown(key) and KEYS[key] end
    if not direction then
      local press = waitFor("stagecue:key")
      local place = press.code ~= "" and press.code or "Key" .. press.key:upper()
      direction = press.down and (KEYS[press.key] or KEYS[place])
    end
    if direction and not step(direction) then wait(0.1) end
  end
end

function ai.patrol(route, options)
  route = route or self.props.route
  local closed = true
  if type(route) == "string" or type(route) == "userdata" then
    local line = type(route) == "userdata" and route or find(route) or error(('patrol: there is no route called "%s"'):format(route), 2)
    route, closed = line.props.route, line.props.closed ~= false
  end
  if type(route) ~= "table" or #route == 0 then error("patrol: route must be a list of points, or the name of a route", 2) end
  local points = {}
  for i, point in ipairs(route) do points[i] = { point.x or point[1], point.y or point[2] } end
  if not closed then
    for i = #points - 1, 2, -1 do points[#points + 1] = points[i] end
  end
  while true do
    for _, point in ipairs(points) do
      if not (options and options.walk) then
        face({ x = point[1], y = point[2] })
        moveTo(point[1], point[2])
      elseif not self:walkTo(point[1], point[2]) then
        wait(0.5)
      end
      if options and options.pause or #points == 1 then wait(options and options.pause or 1) end
    end
  end
end

return ai
