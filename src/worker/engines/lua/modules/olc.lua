-- A dialect in which Lua builds a level and drives its objects by callbacks. Units are tiles.
--
-- The script defines LoadLevel(host, level) and IssueNextTask(host, object). A manipulation returns
-- at once, and IssueNextTask is called when it has ended.
local spawn, task, control, tileSize, createLevel, setTile = spawn, task, control, tileSize, createLevel, setTile
local host = {}
local COLORS = { "#ffb454", "#7aa2f7", "#9ece6a", "#f7768e", "#bb9af7" }

-- A position names an object's top left corner, as a tile's does, and an actor's names its centre.
local function centre(tiles)
  if type(tiles) ~= "number" then error("a position must be a number, got " .. type(tiles), 3) end
  return (tiles + 0.5) * tileSize()
end

local function manipulate(object, action)
  if type(object) ~= "userdata" then error("the object must come from _CreateDynamicObject, got " .. type(object), 3) end
  task(function()
    -- No script can catch an error here, so removing an object only ends its manipulation.
    local ok, problem = pcall(action)
    if not ok and (object.removed or tostring(problem):find("has been removed$")) then return end
    if not ok then error(problem, 0) end
    if IssueNextTask then IssueNextTask(host, object) end
  end)
end

function _CreateLevel(_, columns, rows) createLevel(columns, rows) end

function _SetTile(_, x, y, tile) setTile(x, y, tile) end

function _CreateDynamicObject(_, kind, x, y)
  local size = tileSize()
  local color = COLORS[math.tointeger(kind) and (kind - 1) % #COLORS + 1 or 1]
  return spawn({ x = centre(x), y = centre(y), width = size, height = size, speed = 5 * size, sprite = "box", color = color, props = { type = kind } })
end

function _AssignPlayerControl(_, object) control(object) end

function _MoveObject(_, object, x, y, seconds)
  x, y = centre(x), centre(y)
  manipulate(object, function() object:moveTo(x, y, seconds) end)
end

function _TeleportObject(_, object, x, y)
  x, y = centre(x), centre(y)
  manipulate(object, function() object:moveTo(x, y, 0) end)
end

function _MoveObjectCurve(_, object, cx, cy, x, y, seconds)
  cx, cy, x, y = centre(cx), centre(cy), centre(x), centre(y)
  manipulate(object, function() object:curveTo(cx, cy, x, y, seconds) end)
end

local loaded = false
return {
  afterScript = function()
    if loaded or not LoadLevel then return end
    loaded = true
    LoadLevel(host, 1)
  end,
}
