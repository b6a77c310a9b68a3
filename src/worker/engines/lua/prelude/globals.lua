-- Each realm's globals start as an empty table that reads through to `base`. No script can reach
-- `base` or the real libraries: it gets a table of its own in front of each library that it uses.
local host = ...
local rawgetmetatable, rawsetmetatable, rawset, type = getmetatable, setmetatable, rawset, type
local base, libraries, names = {}, {}, { "self", "io" }
host.base, host.names = base, names

os = {
  clock = function() return host.commands.time() end,
  time = function() return math.floor(host.commands.time()) end,
}
console = { log = function(...) host.commands.print(...) end }

for name, value in pairs(_G) do
  names[#names + 1] = name
  if type(value) ~= "table" then
    base[name] = value
  elseif name ~= "_G" then
    for member in pairs(value) do names[#names + 1] = member end
    libraries[name] = {
      __index = value,
      __metatable = false,
      __pairs = function(own)
        local all = {}
        for key, member in next, value do all[key] = member end
        for key, member in next, own do all[key] = member end
        return next, all, nil
      end,
    }
  end
end

local TYPES = { _R = true, GetMeta = true, Vec2 = true, Vec3 = true, Color = true, ActionList = true, printTable = true, isValid = true }

local function provide(_, name)
  local value
  if name == "self" then
    local actor, shared = host.self()
    if shared then return actor end
    value = actor
  elseif libraries[name] then
    value = rawsetmetatable({}, libraries[name])
  elseif name == "_G" then
    value = host.env()
  elseif name == "io" then
    value = host.newIo()
  elseif name == "package" then
    local env = host.env()
    local function standard(_, key) return (libraries[key] or key == "_G" or key == "io") and env[key] or nil end
    value = { loaded = rawsetmetatable({}, { __index = standard }), preload = {}, path = "", cpath = "", config = "/\n;\n?\n!\n-\n" }
  elseif TYPES[name] then
    value = base.require("stagecue/types")[name]
  else
    return nil
  end
  rawset(host.env(), name, value)
  return value
end
rawsetmetatable(base, { __index = provide })

-- A script that looks at its globals as a table finds the built-ins there: they are copied in first.
local function reveal(t)
  if rawgetmetatable(t) ~= false or not rawequal(t, host.env()) or host.state().revealed then return end
  host.state().revealed = true
  for _, group in ipairs({ base, libraries, TYPES, { _G = true, io = true, package = true } }) do
    local sorted = {}
    for name in pairs(group) do sorted[#sorted + 1] = name end
    table.sort(sorted)
    for _, name in ipairs(sorted) do rawset(t, name, t[name]) end
  end
  if rawget(t, "self") == nil then provide(t, "self") end
end

function base.rawget(t, ...)
  reveal(t)
  return rawget(t, ...)
end

function base.next(t, key)
  if key == nil then reveal(t) end
  return next(t, key)
end

-- The built-ins of these names, whatever the script has assigned to them.
function host.standard(name, ...)
  if not name then return end
  return libraries[name] and rawsetmetatable({}, libraries[name]) or rawget(base, name), host.standard(...)
end

host.envMetatable = { __index = base, __metatable = false, __pairs = function(t) return base.next, t, nil end }

-- What a script adds to its `string` becomes a method of strings, for that script alone.
rawsetmetatable(string, {
  __index = function(_, key)
    -- The statement that lua-scope.ts adds comes this way, since a script may have changed its globals.
    if key == " scope" then return host.keepScope end
    local own = rawget(host.env(), "string")
    return type(own) == "table" and rawget(own, key) or nil
  end,
})

function base.getmetatable(value)
  if type(value) == "string" then return { __index = host.env().string } end
  return rawgetmetatable(value)
end

-- A script may put its own metatable on _G, as strict modes do.
function base.setmetatable(t, metatable)
  if rawgetmetatable(t) ~= false or not rawequal(t, host.env()) then return (host.setmetatable(t, metatable)) end
  reveal(t)
  for name, value in pairs(base) do
    if rawget(t, name) == nil then rawset(t, name, value) end
  end
  rawset(t, "self", t.self)
  host.clearMetatable(t)
  return (host.setmetatable(t, metatable))
end

local function runHooks(preludes, hook)
  for _, prelude in ipairs(preludes) do
    if type(prelude) == "table" and prelude[hook] then prelude[hook]() end
  end
end

-- A prelude runs once in a realm. It may return `beforeScript` and `afterScript`, to act on each script.
function host.start(preludes, script)
  for i, name in ipairs(preludes) do preludes[i] = base.require(name) end
  runHooks(preludes, "beforeScript")
  script()
  runHooks(preludes, "afterScript")
end
