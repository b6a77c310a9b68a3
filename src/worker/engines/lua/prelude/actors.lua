-- Actor handles, and the parts of the task commands that hold Lua values.
local host = ...
local type = type
local commands, methods, hidden = {}, {}, {}
host.commands, host.methods, host.hidden = commands, methods, hidden

local fields = {}
for index, name in ipairs(host.fields) do fields[name] = index - 1 end

local isReplaceable = {}
for _, name in ipairs(host.replaceableMembers) do isReplaceable[name] = true end

local function registered(key)
  local registry = rawget(host.env(), "_R")
  return type(registry) == "table" and registry.Actor and registry.Actor[key] or nil
end

host.setHandleMetatable({
  __name = "actor",
  __metatable = false,
  __tostring = function(actor) return hidden.get(actor, fields.name) end,
  __index = host.quickPose(function(actor, key)
    local own = isReplaceable[key] and registered(key)
    if own then return own end
    local field = fields[key]
    if not field then return methods[key] or registered(key) end
    if key ~= "props" then
      local value = hidden.get(actor, field)
      return type(value) == "table" and host.fieldCopy(key, value) or value
    end
    if actor ~= host.self() then return host.propsOf(actor) end
    local state = host.state()
    if state.propsOwner ~= actor then state.props, state.propsOwner = host.propsOf(actor), actor end
    return state.props
  end),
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

local wrappers = { after = starter, every = starter, on = starter, onCancel = starter }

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

wrappers.instantly, wrappers.takeOver = wrappers.race, wrappers.race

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
