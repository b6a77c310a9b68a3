-- The actor as a turtle, on the level's tiles. A block is a solid tile.
local _, tools = ...
local events = require("stagecue/computercraft/events")
local task = task

local EMPTY, SOLID = 0, 1
local OBSTRUCTED = "Movement obstructed"
-- By quarter turns clockwise from +x.
local DIRECTIONS = { [0] = "right", "down", "left", "up" }
local DX, DY = { [0] = 1, 0, -1, 0 }, { [0] = 0, 1, 0, -1 }

local function facing() return math.floor(self.heading / 90 + 0.5) % 4 end

local function tileAhead(grid)
  local quarter = facing()
  return math.floor(self.x / grid.tileWidth) + DX[quarter], math.floor(self.y / grid.tileHeight) + DY[quarter]
end

-- What takes no time of its own takes a tick, so that a loop of it lets other branches run.
local function tick() tools.pause({}, 0) end

local function refuse(reason)
  tick()
  return false, reason
end

local actions = {}

function actions.forward()
  if self:step(DIRECTIONS[facing()]) then return true end
  return refuse(OBSTRUCTED)
end

function actions.back()
  local quarter, grid = facing(), tools.grid()
  if self:blocked(DIRECTIONS[(quarter + 2) % 4]) then return refuse(OBSTRUCTED) end
  if self.heading ~= quarter * 90 then self:turnTo(quarter * 90) end
  if self:move(-(grid and DY[quarter] ~= 0 and grid.tileHeight or self:tileSize())) then return true end
  return refuse(OBSTRUCTED)
end

function actions.turnLeft()
  self:turn(-90)
  return true
end

function actions.turnRight()
  self:turn(90)
  return true
end

function actions.detect()
  tick()
  return self:blocked(DIRECTIONS[facing()])
end

function actions.dig()
  local grid = tools.grid()
  if not grid or self:tileAt(tileAhead(grid)) ~= SOLID then
    return refuse(self:blocked(DIRECTIONS[facing()]) and "Cannot break unbreakable block" or "Nothing to dig here")
  end
  local col, row = tileAhead(grid)
  self:setTile(col, row, EMPTY)
  tick()
  return true
end

local function isFree(grid, col, row)
  local isInside = col >= grid.left and col < grid.left + grid.columns and row >= grid.top and row < grid.top + grid.rows
  return isInside and self:tileAt(col, row) == EMPTY and not self:blocked(DIRECTIONS[facing()])
end

function actions.place()
  local grid = tools.grid()
  if not grid or not isFree(grid, tileAhead(grid)) then return refuse("Cannot place block here") end
  local col, row = tileAhead(grid)
  self:setTile(col, row, SOLID)
  tick()
  return true
end

-- `parallel` may drop a branch at any moment, and a turtle must not be left between two tiles. So
-- there an action is a task of its own, which runs to its end before the next one starts.
local function perform(action)
  local run = tools.runState()
  local function finishAction()
    local waiter = {}
    table.insert(run.awaitingTurtle, waiter)
    tools.pause(waiter)
  end
  while run.awaitingTurtle do finishAction() end
  if not events.inBranch() then return action() end

  local outcome
  run.awaitingTurtle = {}
  task(function()
    outcome = table.pack(pcall(action))
    for _, waiter in ipairs(run.awaitingTurtle) do tools.wake(waiter) end
    run.awaitingTurtle = nil
  end)
  finishAction()
  if not outcome[1] then error(outcome[2], 2) end
  return table.unpack(outcome, 2, outcome.n)
end

local turtle = {}
for _, name in ipairs({ "forward", "back", "turnLeft", "turnRight", "detect", "dig", "place" }) do
  turtle[name] = function()
    if select(2, coroutine.running()) and events.isTerminated() then os.pullEvent("terminate") end
    return perform(actions[name])
  end
end
return turtle
