-- A dialect in which a script pulls events from a queue: timers, keys, and its own.
local on, after, send, waitFor = on, after, send, waitFor
local pack, unpack = table.pack, table.unpack

keys = { escape = 1, backspace = 14, tab = 15, enter = 28, leftCtrl = 29, leftShift = 42, leftAlt = 56, space = 57, up = 200, left = 203, right = 205, down = 208 }
local codes = { control = 29, shift = 42, alt = 56 }
for first, row in pairs({ [2] = "1234567890", [16] = "qwertyuiop", [30] = "asdfghjkl", [44] = "zxcvbnm" }) do
  for i = 1, #row do codes[row:sub(i, i)] = first + i - 1 end
end
for i, name in ipairs({ "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "zero" }) do keys[name] = i + 1 end
for name, code in pairs(codes) do
  if name:match("^%a$") then keys[name] = code end
end
local names = {}
for name, code in pairs(keys) do codes[name], names[code] = code, name end
function keys.getName(code) return names[code] end

-- Each actor has a queue of its own, even in a shared realm. As on a computer, it holds 256 events.
local WAKE, MOST = "computercraft:event", 256
local computers, lastTimer = {}, 0

local function computer()
  computers[self] = computers[self] or { events = {}, timers = {} }
  return computers[self]
end

function os.queueEvent(...)
  local own = computer()
  if #own.events >= MOST then error("the event queue is full: call os.pullEvent to empty it", 2) end
  own.events[#own.events + 1] = pack(...)
  if own.asleep then
    own.asleep = false
    send(self, WAKE)
  end
end

function os.startTimer(seconds)
  lastTimer = lastTimer + 1
  local id, timers = lastTimer, computer().timers
  timers[id] = after(seconds, function()
    timers[id] = nil
    os.queueEvent("timer", id)
  end)
  return id
end

function os.cancelTimer(id)
  local timers = computer().timers
  if timers[id] then timers[id].cancel() end
  timers[id] = nil
end

local function nextEvent()
  local own = computer()
  own.keys = own.keys or on("key", function(key)
    if #own.events >= MOST - 1 then return end
    if codes[key] then os.queueEvent("key", codes[key], false) end
    if #key == 1 or key == "space" then os.queueEvent("char", #key == 1 and key or " ") end
  end)
  while #own.events == 0 do
    own.asleep = true
    waitFor(WAKE)
  end
  return table.remove(own.events, 1)
end

-- Inside `parallel`, each function sees every event, so they are handed out from one place.
local branches = {}

function os.pullEvent(filter)
  if branches[coroutine.running()] then return coroutine.yield(filter) end
  while true do
    local event = nextEvent()
    if filter == nil or event[1] == filter then return unpack(event, 1, event.n) end
  end
end
os.pullEventRaw = os.pullEvent

function sleep(seconds)
  local id = os.startTimer(seconds or 0)
  repeat local _, fired = os.pullEvent("timer") until fired == id
end
os.sleep = sleep

local function runBranches(needed, ...)
  local list, filters, event, ended = {}, {}, pack(), 0
  for i, fn in ipairs({ ... }) do
    if type(fn) ~= "function" then error(("bad argument #%d (function expected, got %s)"):format(i, type(fn)), 3) end
    list[i] = coroutine.create(fn)
  end
  while ended < #list do
    for i, branch in ipairs(list) do
      if coroutine.status(branch) ~= "dead" and (filters[i] == nil or filters[i] == event[1]) then
        branches[branch] = true
        local ok, filter = coroutine.resume(branch, unpack(event, 1, event.n))
        branches[branch] = nil
        if not ok then error(filter, 0) end
        filters[i] = filter
        if coroutine.status(branch) == "dead" then
          ended = ended + 1
          if ended == needed then return i end
        end
      end
    end
    event = pack(os.pullEvent())
  end
end

parallel = {
  waitForAny = function(...) return runBranches(1, ...) end,
  waitForAll = function(...) runBranches(select("#", ...), ...) end,
}
