-- Actor handles, their props, and the parts of the task commands that hold Lua values.
local host = ...
local rawnext, rawgetmetatable, setmetatable, type = next, getmetatable, setmetatable, type
local commands, methods, hidden = {}, {}, {}
host.commands, host.methods, host.hidden = commands, methods, hidden

local function content(value)
  local metatable = type(value) == "table" and rawgetmetatable(value)
  return type(metatable) == "table" and type(rawget(metatable, "__content")) == "table" and metatable.__content or value
end

-- A table read from props is a copy behind a stand-in, which writes the whole prop back on every
-- change. Once the prop has been replaced, the copy is just a table.
local function standIn(copy, root)
  local found = root.standIns[copy]
  if found then return found end
  local function wrap(value) return type(value) == "table" and standIn(content(value), root) or value end
  local function following(_, key)
    local nextKey, value = rawnext(copy, key)
    return nextKey, wrap(value)
  end
  found = setmetatable({}, {
    __content = copy,
    __next = following,
    __index = function(_, key) return wrap(copy[key]) end,
    __len = function() return #copy end,
    __pairs = function(t) return following, t, nil end,
    __newindex = function(_, key, value)
      copy[key] = content(value)
      local now = hidden.prop(root.actor, root.key)
      if type(now) ~= "table" or now[1] ~= root.stamp then return end
      hidden.setProp(root.actor, root.key, root.copy)
      root.stamp = hidden.prop(root.actor, root.key)[1]
    end,
  })
  root.standIns[copy] = found
  return found
end

local function readProp(actor, key)
  if type(key) ~= "string" then return nil end
  local value = hidden.prop(actor, key)
  if type(value) ~= "table" then return value end
  local state = host.state()
  if not state.roots or state.rootCount > 64 then state.roots, state.rootCount = {}, 0 end
  local roots = state.roots[actor] or {}
  state.roots[actor] = roots
  local root = roots[key]
  if not root or root.stamp ~= value[1] then
    root = { actor = actor, key = key, stamp = value[1], copy = hidden.copyProp(actor, key), standIns = {} }
    roots[key], state.rootCount = root, state.rootCount + 1
  end
  return standIn(root.copy, root)
end

host.readProp = readProp

local function propsOf(actor)
  local function snapshot()
    local all = {}
    for _, key in ipairs(hidden.propKeys(actor)) do all[key] = readProp(actor, key) end
    return all
  end
  return setmetatable({}, {
    __content = snapshot,
    __index = function(_, key) return readProp(actor, key) end,
    __newindex = function(_, key, value) hidden.setProp(actor, key, value) end,
    __next = function(_, key) return rawnext(snapshot(), key) end,
    __pairs = function() return rawnext, snapshot(), nil end,
  })
end

function next(t, key)
  local metatable = rawgetmetatable(t)
  return (type(metatable) == "table" and rawget(metatable, "__next") or rawnext)(t, key)
end

local fields = {}
for index, name in ipairs(host.fields) do fields[name] = index - 1 end

host.setHandleMetatable({
  __name = "actor",
  __metatable = false,
  __tostring = function(actor) return hidden.get(actor, fields.name) end,
  __index = function(actor, key)
    local field = fields[key]
    if not field then
      if methods[key] then return methods[key] end
      local registry = rawget(host.env(), "_R")
      return type(registry) == "table" and registry.Actor and registry.Actor[key] or nil
    end
    if key ~= "props" then return hidden.get(actor, field) end
    if actor ~= host.self() then return propsOf(actor) end
    local state = host.state()
    if state.propsOwner ~= actor then state.props, state.propsOwner = propsOf(actor), actor end
    return state.props
  end,
  __newindex = function(actor, key, value) hidden.set(actor, key, value) end,
})

local function cancellable(id)
  return { cancel = function() hidden.cancel(id) end }
end

local function starter(raw)
  return function(...) return cancellable(raw(...)) end
end

-- Runs the functions side by side. Returns their results, and the index of the one that ended the wait.
local function together(raw, decisive, ...)
  local jobs, results = table.pack(...), {}
  for i = 1, jobs.n do
    local fn = jobs[i]
    if type(fn) == "function" then
      jobs[i] = function(id)
        results[i] = table.pack(pcall(fn))
        hidden.finish(id, decisive or not results[i][1])
      end
    end
  end
  local last = raw(table.unpack(jobs, 1, jobs.n))
  if last and not results[last + 1][1] then error(results[last + 1][2], 0) end
  return results, last and last + 1
end

local wrappers = { after = starter, every = starter, on = starter }

function wrappers.task(raw)
  return function(fn, ...)
    if type(fn) ~= "function" then return raw(fn) end
    return cancellable(raw(function(id)
      fn()
      hidden.finish(id, false)
    end, ...))
  end
end

function wrappers.all(raw)
  return function(...)
    local results, count = together(raw, false, ...), select("#", ...)
    for i = 1, count do results[i] = results[i][2] end
    return table.unpack(results, 1, count)
  end
end

function wrappers.race(raw)
  return function(...)
    local results, winner = together(raw, true, ...)
    return table.unpack(results[winner], 2, results[winner].n)
  end
end

function host.define(name, command, method)
  if name:sub(1, 1) == "$" then
    hidden[name:sub(2)] = method or command
    return
  end
  -- components.lua has its own wrapper for this one.
  if name == "component" then return end
  if name == "race" and not method then hidden.race = command end
  commands[name] = not method and wrappers[name] and wrappers[name](command) or command
  methods[name] = method
  host.base[name] = commands[name]
end
