-- Runs, jumps and falls, one step each tick.
local RUN, JUMP, GRAVITY = 150, 340, 1000
local SOLID, LAVA = 1, 8
local platforms = { find("ferry"), find("lift") }
local half = self.height / 2
local startX, startY = self.x, self.y

local function tile(x, y)
  return tileAt(math.floor(x / 32), math.floor(y / 32))
end

local function inWall(x, y)
  for _, dx in ipairs({ -9, 9 }) do
    if tile(x + dx, y - half) == SOLID or tile(x + dx, y + half - 0.01) == SOLID then return true end
  end
  return false
end

local function over(platform, x)
  return math.abs(x - platform.x) < platform.width / 2 + 9
end

-- Its y when it stands on a platform.
local function standing(platform)
  return platform.y - platform.height / 2 - half
end

waitFor("go")
local x, y, fall, last = startX, startY, 0, time()
local onGround, ride, rideX = true, nil, 0
while true do
  wait(0)
  local seconds = math.min(time() - last, 0.05)
  last = time()

  local way = 0
  if isDown("right") or isDown("d") then way = way + 1 end
  if isDown("left") or isDown("a") then way = way - 1 end
  if way ~= 0 then self.heading = way > 0 and 0 or 180 end
  local dx = way * RUN * seconds + (ride and ride.x - rideX or 0)
  if not inWall(x + dx, y) then x = x + dx end
  if onGround and (isDown("up") or isDown("w")) then fall, ride = -JUMP, nil end

  fall = math.min(fall + GRAVITY * seconds, 500)
  local nextY = y + fall * seconds
  onGround = false
  -- A platform catches it from above, and carries it for as long as it stays over it.
  local before = ride
  ride = nil
  for _, platform in ipairs(platforms) do
    local lands = fall > 0 and y <= standing(platform) + 8 and nextY >= standing(platform)
    if over(platform, x) and (lands or platform == before) then
      nextY, ride, rideX, fall, onGround = standing(platform), platform, platform.x, 0, true
    end
  end
  if inWall(x, nextY) then
    onGround = nextY >= y
    nextY = onGround and math.floor((nextY + half) / 32) * 32 - half or y
    fall, ride = 0, nil
  end
  y = nextY
  teleport(x, y)

  if tile(x, y + half - 6) == LAVA then
    say("Ouch!", 0.6)
    x, y, fall = startX, startY, 0
  end
end
