-- Components: instances of a module's table, whose declared properties the worker holds.
local host = ...
local hidden, commands, setmetatable, type = host.hidden, host.commands, setmetatable, type

local function instancesOf(actor)
  local state = host.state()
  state.instances = state.instances or {}
  return state.instances[actor], state.instances
end

-- An object whose declared properties read and write through, in front of `behind`.
local function withProperties(actor, declaration, behind)
  local keys, properties = {}, host.propertiesOf(actor)
  for _, property in ipairs(declaration.properties) do keys[property.name] = declaration.name .. "." .. property.name end
  return setmetatable({ actor = actor }, {
    __name = declaration.name,
    __index = function(_, key)
      if keys[key] then return properties[keys[key]] end
      return behind(key)
    end,
    __newindex = function(object, key, value)
      if keys[key] then properties[keys[key]] = value else rawset(object, key, value) end
    end,
    __pairs = function(object)
      local all = {}
      for key, value in next, object do all[key] = value end
      for _, property in ipairs(declaration.properties) do all[property.name] = object[property.name] end
      return next, all, nil
    end,
  })
end

local function holds(list, wanted)
  for _, item in ipairs(list or {}) do
    if item == wanted then return true end
  end
end

-- In the same realm this is the instance itself. From elsewhere it stands in for it.
function host.methods.component(actor, name)
  if type(actor) ~= "userdata" then error("component: call it on an actor with a colon, as in actor:component(name)", 2) end
  local declaration = not actor.removed and hidden.component(actor, name)
  if not declaration then return nil end
  local own = instancesOf(actor)
  if own and own[name] then return own[name] end
  return withProperties(actor, declaration, function(key)
    if holds(declaration.methods, key) then
      return function(_, ...) return hidden.call(actor, name, key, ...) end
    elseif holds(declaration.inputs, key) then
      return function(_, value) hidden.input(actor, name, key, value) end
    end
    local registry = rawget(host.env(), "_R")
    return registry and registry[name] and registry[name][key]
  end)
end

function host.base.component(name) return host.methods.component((host.self()), name) end

local function create(actor, declaration)
  local name = declaration.name
  local class = host.base.require(declaration.file)
  if type(class) ~= "table" then class = host.env()._R[name] end
  local function refuse(message) error(("%s:1: %s"):format(declaration.file, message), 0) end
  if type(class) ~= "table" then refuse("a component's script must return a table of its methods") end
  for _, input in ipairs(declaration.inputs) do
    if type(class[input]) ~= "function" then refuse(("%s declares the input %s, and has no such method"):format(name, input)) end
  end
  local own = { declaration = declaration, fire = function(_, output, value) hidden.fire(actor, name, output, value) end }
  local instance = withProperties(actor, declaration, function(key)
    local member = class[key]
    if member == nil then return own[key] end
    return member
  end)
  -- A plain table in the class is a default, and each instance gets a copy of its own.
  local function copy(value, seen)
    if type(value) ~= "table" or getmetatable(value) ~= nil then return value end
    if seen[value] then return seen[value] end
    seen[value] = {}
    for key, item in next, value do seen[value][key] = copy(item, seen) end
    return seen[value]
  end
  for key, value in next, class do
    if type(value) == "table" and value ~= class and instance[key] == value then rawset(instance, key, copy(value, { [class] = class })) end
  end
  return instance
end

-- Runs an actor's Lua components. `launch` is a ComponentLaunch.
function host.attach(preludes, launch)
  host.start(preludes, function() end)
  local actor, reloaded = host.self(), launch.reloaded
  local before, all = instancesOf(actor)
  local list, byName, early, started = {}, {}, {}, false
  local function each(method, ...)
    for _, instance in ipairs(list) do
      if instance[method] then instance[method](instance, ...) end
    end
  end

  for _, name in ipairs(launch.names) do
    local declaration = hidden.component(actor, name)
    if declaration.language == "lua" then
      local instance = create(actor, declaration)
      list[#list + 1], byName[name] = instance, instance
      local function listen(signal, method)
        hidden.onSignal(signal, function(value)
          local function deliver() instance[method](instance, value) end
          if started then deliver() else early[#early + 1] = deliver end
        end)
      end
      for _, input in ipairs(declaration.inputs) do listen(name .. "." .. input, input) end
      if instance.collide then listen("collide", "collide") end
    end
  end
  all[actor] = byName
  hidden.onSignal("remove", function()
    each("remove")
    all[actor] = nil
  end)

  local originals = not reloaded and instancesOf(launch.original or false)
  for _, instance in ipairs(list) do
    local name = instance.declaration.name
    if instance.load then instance:load(launch.states[name] or {}) end
    local old, original = reloaded and before and before[name], originals and originals[name]
    for key, value in next, old or original and original.copy and original:copy() or {} do
      if key ~= "actor" and type(value) ~= "function" then instance[key] = value end
    end
  end
  hidden.ready(actor)

  for _, instance in ipairs(list) do
    local begin = reloaded and instance.reload or instance.start
    if begin then commands.task(function() begin(instance) end) end
    if instance.update then commands.every(1 / 60, function() instance:update(1 / 60) end) end
  end
  commands.task(function()
    started = true
    for _, deliver in ipairs(early) do commands.task(deliver) end
  end)
end

local queries = {}

function queries.state()
  local states = {}
  for name, instance in pairs(instancesOf((host.self())) or {}) do states[name] = instance.save and instance:save() or nil end
  return states
end

function host.keepScope(scope)
  local state = host.runState()
  state.scopes = { scope, state.scopes }
end

-- Reads or assigns a local of the stopped call `frame`, or else of the top level. Returns true and its value, if there is one.
local function variable(frame, name, assigns, value)
  if type(name) ~= "string" then return end
  local found, result = host.variable(frame, false, name, assigns, value)
  if found or frame >= 0 and rawget(host.env(), name) ~= nil then return found, result end
  found, result = host.variable(frame, true, name, assigns, value)
  local scopes = host.runState().scopes
  while scopes and not found do
    found, result = scopes[1](name, assigns, value)
    if found == false then error(("attempt to assign to const variable '%s'"):format(name), 0) end
    scopes = scopes[2]
  end
  return found, result
end

local function withLocals(env, frame)
  local asker = host.task()
  -- A function that the text leaves behind must not reach into calls that have since gone on.
  local function reach(...) return variable(host.task() == asker and frame or -1, ...) end
  return setmetatable({}, {
    __index = function(_, name)
      local found, value = reach(name, false, nil)
      if found then return value end
      return env[name]
    end,
    __newindex = function(_, name, value)
      if not reach(name, true, value) then env[name] = value end
    end,
  })
end

function queries.evaluate(source, frame, seesLocals)
  local env = seesLocals and withLocals(host.env(), frame) or host.env()
  local chunk = load("return " .. source, "=evaluate", "t", env) or assert(load(source, "=evaluate", "t", env))
  return chunk()
end

-- Answers a question of the host's. A value that cannot cross is answered as text.
function host.query(id, kind, text, ...)
  if kind == "locals" then return host.replyLocals() end
  local ok, value = pcall(queries[kind], text, ...)
  if not ok then value = host.showError(value) end
  local sent, why = pcall(hidden.reply, id, ok, value)
  if sent then return end
  if kind == "state" then hidden.reply(id, false, why) else hidden.reply(id, ok, tostring(value)) end
end
