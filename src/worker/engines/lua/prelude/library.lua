-- Trims Lua's standard library to what is safe and repeatable, and fills what common libraries expect.
local host = ...
local error, type, select, tostring = error, type, select, tostring
local floor, tointeger = math.floor, math.tointeger
local rawload, rawsetmetatable = load, setmetatable

dofile, loadfile, warn, string.dump = nil, nil, nil, nil

for _, name in ipairs({ "find", "match", "gmatch", "gsub" }) do string[name] = host.byPattern(string[name]) end
for _, name in ipairs({ "upper", "lower", "reverse" }) do string[name] = host.bySize(string[name]) end
string.rep = host.byCount(string.rep)
table.concat = host.bySize(table.concat)
table.sort = host.bySort(table.sort)
table.move = host.byRange(table.move)

local function whole(value, position)
  local number = tonumber(value)
  return number and tointeger(number) or error(("bad argument #%d to 'random' (whole number expected, got %s)"):format(position, tostring(value)), 4)
end

local random = host.random
local hasLongIntegers = math.maxinteger > 2 ^ 53

local function randomBits() return floor(random() * 2 ^ 32) << 32 | floor(random() * 2 ^ 32) end

-- From 0 to `most`, which is taken as unsigned. A float has too few bits to choose among so many.
local function randomUpTo(most)
  local mask = most
  for shift = 0, 5 do mask = mask | mask >> (1 << shift) end
  while true do
    local bits = randomBits() & mask
    if not math.ult(most, bits) then return bits end
  end
end

math.random = host.quickRandom(function(...)
  if select("#", ...) > 2 then error("wrong number of arguments", 3) end
  local low, high = ...
  if low == nil then return random() end
  if high == nil then
    low, high = 1, whole(low, 1)
    if high == 0 and hasLongIntegers then return randomBits() end
  else
    low, high = whole(low, 1), whole(high, 2)
  end
  if low > high then error("bad argument #1 to 'random' (interval is empty)", 3) end
  if not hasLongIntegers then return floor(low + random() * (high + 1.0 - low) // 1) end
  local most = high - low
  return low + (math.ult(most, 1 << 53) and floor(random() * (most + 1)) or randomUpTo(most))
end)

function math.randomseed(seed)
  if seed ~= nil then host.reseed(tostring(tointeger(seed) or seed)) end
end

function math.pow(x, y) return x ^ y end
function math.log10(x) return math.log(x, 10) end
function math.ldexp(m, e) return m * 2.0 ^ e end
math.atan2 = math.atan
unpack = table.unpack

-- The collector serves every actor, so no script may steer it.
function collectgarbage(option)
  if option == "count" then return 0.0 end
  return option == "isrunning" or option == "step" or 0
end

function load(chunk, name, _, ...)
  if type(chunk) == "function" then
    local pieces = {}
    for piece in chunk do
      if piece == "" then break end
      pieces[#pieces + 1] = piece
    end
    chunk = table.concat(pieces)
  end
  local env = host.env()
  if select("#", ...) > 0 then env = ... end
  return host.enforce(rawload(chunk, name, "t", env))
end
loadstring = load

-- A finalizer would run outside any task, where nothing could stop it.
function host.setmetatable(t, metatable)
  if type(metatable) == "table" and rawget(metatable, "__gc") ~= nil then
    error("setmetatable: __gc is not available to scripts", 3)
  end
  return rawsetmetatable(t, metatable)
end

debug = {
  traceback = function(message)
    if message ~= nil and type(message) ~= "string" then return message end
    return (message and message .. "\n" or "") .. host.traceback()
  end,
}

function host.showError(value)
  local plain = type(value) == "table" and getmetatable(value) == nil
  if plain and type(value.message) == "string" then return value.message end
  return plain and "the script raised a table as an error" or tostring(value)
end

function require(name)
  if type(name) ~= "string" then error("require: name must be text, got " .. type(name), 2) end
  local package, state = host.env().package, host.state()
  local loaded = package.loaded
  state.modules, state.byName = state.modules or {}, state.byName or {}
  local known = state.byName[name]
  if loaded[name] ~= nil and not (known and rawequal(known.value, loaded[name])) then return loaded[name] end
  local chunk, key = package.preload[name], name
  if not chunk then chunk, key = host.module(name) end

  -- One file can go by several names, and still runs once. Its key changes when it is reloaded.
  local module = state.modules[key]
  if module and module.value == nil then error(("module '%s' requires itself, or is still loading"):format(name), 2) end
  if not module or module == known and loaded[name] == nil then
    module = {}
    state.modules[key], loaded[name] = module, nil
    local arguments = key:find("^0 stagecue/") and { name, host.dialectTools() } or { name }
    local ok, value = pcall(chunk, table.unpack(arguments))
    if not ok then
      state.modules[key] = nil
      error(value, 0)
    end
    if value == nil then value = loaded[name] end
    module.value = value == nil or value
  end
  state.byName[name], loaded[name] = module, module.value
  return module.value
end
