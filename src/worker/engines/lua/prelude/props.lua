-- Stand-ins for the tables in props. A stand-in holds nothing: it reads from the worker, and each write
-- becomes an edit there (worker/commands/prop-commands.ts). One that props have lost turns into a plain table.
local host = ...
local hidden, rawnext, rawget, rawset, setmetatable, type = host.hidden, next, rawget, rawset, setmetatable, type
local tointeger = math.tointeger
local PROPS, PROPERTIES = 0, -1

-- A stand-in keeps its link under this key, which no script can get hold of. A link has the `actor`, the
-- `root` and the `hold` to read by. Once the hold is released it has a `copy`, and an `id` to regain it by.
local LINK = {}
local metatable = { __metatable = false }

local function linkOf(value) return type(value) == "table" and rawget(value, LINK) or nil end

-- By hold: the stand-ins that read by it. There are several only if one has regained it.
local function holders()
  local state = host.state()
  state.holders = state.holders or {}
  return state.holders
end

local function standIn(link) return setmetatable({ [LINK] = link }, metatable) end

local function wrap(parent, answer)
  if type(answer) ~= "table" then return answer end
  local all, hold = holders(), answer[1]
  all[hold] = all[hold] or { standIn({ actor = parent.actor, root = parent.root, hold = hold, id = answer[3] }) }
  return all[hold][1]
end

-- Gives the stand-ins of a hold, and of all within it, a copy of what they read.
local function release(actor, hold)
  local all = holders()
  local list = all[hold]
  if list then
    local copy = hidden.items(actor, hold)
    for key, answer in rawnext, copy do
      if type(answer) == "table" then
        copy[key] = wrap(rawget(list[1], LINK), answer)
        release(actor, answer[1])
      end
    end
    for _, t in ipairs(list) do rawget(t, LINK).copy = copy end
    all[hold] = nil
  end
  hidden.release(actor, hold)
end

local function read(link, key)
  local answer = hidden.item(link.actor, link.hold, key)
  local value = wrap(link, answer)
  if value ~= answer and answer[4] then
    for _, hold in ipairs(hidden.stale(link.actor)) do
      if hold ~= answer[1] then release(link.actor, hold) end
    end
  end
  return value
end

-- Returns the link to read by, or nothing if the stand-in is now a plain table.
local function live(t, writing)
  local link = rawget(t, LINK)
  if not link or link.hold <= 0 then return link end
  if not link.copy then
    if not writing or hidden.attached(link.actor, link.hold) then return link end
    release(link.actor, link.hold)
  end
  local regained = hidden.regain(link.actor, link.root, link.id)
  if regained then
    local all, hold = holders(), regained[1]
    link.hold, link.copy, all[hold] = hold, nil, all[hold] or {}
    all[hold][#all[hold] + 1] = t
    return link
  end
  host.clearMetatable(t)
  t[LINK] = nil
  for key, value in rawnext, link.copy or {} do t[key] = value end
end

local function workerKey(key)
  if type(key) ~= "number" then return key end
  return (tointeger(key) or key) - 1
end

-- A value as the two arguments that write it. The worker has the content of a stand-in already.
local function written(value)
  local link = linkOf(value) and live(value)
  if link and link.hold > 0 then return nil, link.hold end
  return value, nil
end

function metatable.__index(t, key)
  local link = live(t)
  if not link then return t[key] end
  link.counted = nil
  if type(key) == "string" or type(key) == "number" then return read(link, workerKey(key)) end
end

function metatable.__len(t)
  local link = live(t)
  if not link then return #t end
  link.counted = hidden.count(link.actor, link.hold, true)
  return link.counted
end

function metatable.__newindex(t, key, value)
  local link = live(t, true)
  if not link then return rawset(t, key, value) end
  local counted = link.counted
  link.counted = nil
  -- `t[#t + 1] = value` appends, even if the script is pre-empted in between and the list grows.
  if counted and key == counted + 1 and value ~= nil then key = hidden.count(link.actor, link.hold, true) + 1 end
  hidden.put(link.actor, link.hold, link.hold > 0 and workerKey(key) or key, written(value))
end

-- The key after each key of a table in props, with the first under `LINK`.
local function keyOrder(link)
  local keys, order, last = hidden.keys(link.actor, link.hold), {}, LINK
  if type(keys) == "number" then return keys end
  for _, key in ipairs(keys) do order[last], last = key, key end
  return order
end

local function following(t, key)
  local link = live(t)
  if not link then return rawnext(t, key) end
  if key == nil or not link.order then link.order = keyOrder(link) end
  local order = link.order
  local value
  repeat
    if type(order) == "table" then
      key = order[key == nil and LINK or key]
    else
      key = (key or 0) < order and (key or 0) + 1 or nil
    end
    if key == nil then return nil end
    value = t[key]
  until value ~= nil
  return key, value
end

function metatable.__pairs(t) return following, t, nil end

-- What the table holds, for when it is passed to a command.
function metatable.__content(t)
  local link = live(t)
  return link and hidden.copy(link.actor, link.hold) or t
end

-- One edit, where the library would write every item that it shifts. Anything unusual is left to the library.
function metatable.__insert(t, ...)
  local link, count = live(t, true), select("#", ...)
  if not link or link.hold <= 0 or count < 1 or count > 2 or select(count, ...) == nil then return false end
  local length = hidden.count(link.actor, link.hold, true)
  local index = count == 1 and length + 1 or type((...)) == "number" and tointeger((...))
  if not index or index < 1 or index > length + 1 then return false end
  hidden.splice(link.actor, link.hold, index - 1, 0, written((select(count, ...))))
  return true
end

function metatable.__remove(t, position)
  local link = live(t, true)
  if not link or link.hold <= 0 then return false end
  local length = hidden.count(link.actor, link.hold, true)
  local index = position == nil and length or type(position) == "number" and tointeger(position)
  if not index or index < 1 or index > length then return false end
  local value = t[index]
  if index == length then t[index] = nil else hidden.splice(link.actor, link.hold, index - 1, 1) end
  return true, value
end

table.insert = host.unlessMetafield(table.insert, "__insert")
table.remove = host.unlessMetafield(table.remove, "__remove")

-- A list that is read from a field, such as `tags`, is a copy, so a script that changes it is warned.
local COPY = {}
local warning = { __metatable = false }

function warning.__index(t, key) return rawget(t, COPY).list[key] end
function warning.__len(t) return #rawget(t, COPY).list end
function warning.__pairs(t) return rawnext, rawget(t, COPY).list, nil end
function warning.__content(t) return rawget(t, COPY).list end

function warning.__newindex(t, key, value)
  local copy = rawget(t, COPY)
  host.clearMetatable(t)
  t[COPY] = nil
  table.move(copy.list, 1, #copy.list, 1, t)[key] = value
  hidden.warn((host.self()), ("this changes a copy of the actor's %s, and not the actor"):format(copy.field))
end

function host.fieldCopy(field, list) return setmetatable({ [COPY] = { field = field, list = list } }, warning) end

function next(t, key)
  if type(t) ~= "table" then return rawnext(t, key) end
  if rawget(t, LINK) then return following(t, key) end
  local copy = rawget(t, COPY)
  return rawnext(copy and copy.list or t, key)
end

function host.propsOf(actor) return standIn({ actor = actor, root = PROPS, hold = PROPS }) end
function host.propertiesOf(actor) return standIn({ actor = actor, root = PROPERTIES, hold = PROPERTIES }) end
