-- A registry of types that scripts can extend, and some that games often need. Each name here is
-- also a global, which loads this module when it is first used.
-- A script may have taken a name such as `type` by then, so the standard ones come from `tools`.
local _, tools = ...
local error, getmetatable, ipairs, pairs = tools.standard("error", "getmetatable", "ipairs", "pairs")
local select, setmetatable, tostring = tools.standard("select", "setmetatable", "tostring")
local math, table, type = tools.standard("math", "table", "type")

local registry = { Actor = {} }

local callable = {
  __call = function(meta, ...)
    local instance = meta:_New()
    if meta.init then instance:init(...) end
    return instance
  end,
}

local function GetMeta(name)
  if type(name) ~= "string" then error("GetMeta: name must be text, got " .. type(name), 2) end
  if not registry[name] then
    local meta = { __name = name }
    meta.__index = meta
    function meta._New() return setmetatable({}, meta) end
    registry[name] = setmetatable(meta, callable)
  end
  return registry[name]
end

-- Makes a type whose fields are numbers, with arithmetic field by field and equality by value.
local function numeric(name, fields, defaults)
  local meta = GetMeta(name)
  function meta:init(...)
    for i, field in ipairs(fields) do
      local value = select(i, ...) or defaults[i] or 0
      if type(value) ~= "number" then error(("%s: %s must be a number, got %s"):format(name, field, type(value)), 3) end
      self[field] = value
    end
  end
  local function operator(apply)
    return function(a, b)
      local result = meta:_New()
      for _, field in ipairs(fields) do
        result[field] = apply(type(a) == "number" and a or a[field], type(b) == "number" and b or b[field])
      end
      return result
    end
  end
  meta.__add = operator(function(a, b) return a + b end)
  meta.__sub = operator(function(a, b) return a - b end)
  meta.__mul = operator(function(a, b) return a * b end)
  meta.__div = operator(function(a, b) return a / b end)
  meta.__unm = operator(function(a) return 0 - a end)
  function meta.__eq(a, b)
    for _, field in ipairs(fields) do
      if a[field] ~= b[field] then return false end
    end
    return getmetatable(a) == getmetatable(b)
  end
  function meta:__tostring()
    local parts = {}
    for i, field in ipairs(fields) do parts[i] = ("%.14g"):format(self[field]) end
    return ("%s(%s)"):format(name, table.concat(parts, ", "))
  end
  function meta:lerp(other, t) return self + (other - self) * t end
  if name == "Color" then return meta end
  function meta:dot(other)
    local sum = 0
    for _, field in ipairs(fields) do sum = sum + (self[field] + 0.0) * other[field] end
    return sum
  end
  function meta:length() return math.sqrt(self:dot(self)) end
  function meta:distance(other) return (self - other):length() end
  function meta:normalized() return self:length() == 0 and self * 0 or self / self:length() end
  return meta
end

local Vec2, Vec3 = numeric("Vec2", { "x", "y" }, {}), numeric("Vec3", { "x", "y", "z" }, {})
local Color = numeric("Color", { "r", "g", "b", "a" }, { 0, 0, 0, 1 })

function Vec3:cross(o) return Vec3(self.y * o.z - self.z * o.y, self.z * o.x - self.x * o.z, self.x * o.y - self.y * o.x) end

function Color:css()
  local function byte(share) return math.floor(math.max(0, math.min(1, share)) * 255 + 0.5) end
  return ("#%02x%02x%02x%02x"):format(byte(self.r), byte(self.g), byte(self.b), byte(self.a))
end

-- Functions that run one after another, beside the script that adds them.
local ActionList = GetMeta("ActionList")
function ActionList:init() self.pending = {} end

function ActionList:add(action)
  if type(action) ~= "function" then error("ActionList: an action must be a function, got " .. type(action), 2) end
  table.insert(self.pending, action)
  self.task = self.task or task(function()
    while self.pending[1] do table.remove(self.pending, 1)() end
    self.task = nil
  end)
  return self
end

function ActionList:delay(seconds) return self:add(function() wait(seconds) end) end

function ActionList:isEmpty() return self.task == nil end

function ActionList:clear()
  if self.task then self.task.cancel() end
  self.pending, self.task = {}, nil
end

local function show(value, trail)
  if type(value) == "string" then return ("%q"):format(value) end
  local meta = getmetatable(value)
  if type(value) ~= "table" or type(meta) == "table" and meta.__tostring then return tostring(value) end
  if trail[value] then return "<circular>" end
  trail[value] = true
  local items, named = {}, {}
  for i, item in ipairs(value) do items[i] = show(item, trail) end
  for key, item in pairs(value) do
    if math.type(key) ~= "integer" or key < 1 or key > #items then
      local plain = type(key) == "string" and key:match("^[%a_][%w_]*$")
      named[#named + 1] = (plain or "[" .. show(key, trail) .. "]") .. " = " .. show(item, trail)
    end
  end
  trail[value] = nil
  table.sort(named)
  table.move(named, 1, #named, #items + 1, items)
  return #items == 0 and "{}" or "{ " .. table.concat(items, ", ") .. " }"
end

_R = registry
return {
  _R = registry,
  GetMeta = GetMeta,
  Vec2 = Vec2,
  Vec3 = Vec3,
  Color = Color,
  ActionList = ActionList,
  printTable = function(value) print(show(value, {})) end,
  isValid = function(value) return type(value) == "userdata" and not value.removed end,
}
