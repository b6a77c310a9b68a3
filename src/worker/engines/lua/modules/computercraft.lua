-- A dialect in which a script pulls events from a queue, as programs for CC:Tweaked do.
local _, tools = ...
local events = require("stagecue/computercraft/events")
local keyboard = require("stagecue/computercraft/keyboard")
local all, race = all, race
local running, yield, pack, unpack = coroutine.running, coroutine.yield, table.pack, table.unpack

local function expect(position, value, wanted)
  if type(value) == wanted then return end
  error(("bad argument #%d (%s expected, got %s)"):format(position, wanted, type(value)), 3)
end

local function inOwnCoroutine() return running() ~= tools.task() end

function os.queueEvent(...)
  if ... == nil then expect(1, nil, "string") end
  local event = pack(...)
  event.isOwn = true
  events.inbox()
  events.post(event)
end

-- A computer's timers run in whole ticks of 0.05 s.
local function roundUp(seconds)
  expect(1, seconds, "number")
  if seconds ~= seconds or seconds == math.huge then error("bad argument #1 (number expected, got " .. seconds .. ")", 3) end
  return math.max(1, math.ceil(seconds * 20 - 1e-6)) / 20
end

function os.startTimer(seconds)
  events.inbox()
  return events.startTimer(roundUp(seconds))
end

os.cancelTimer = events.cancelTimer

local on, ignore = on, function() end

function os.pullEventRaw(filter)
  if inOwnCoroutine() then return yield(filter) end
  -- Listening for a moment tells the page that this script waits for a person, and has not finished.
  if filter == nil or filter == "key" or filter == "key_up" or filter == "char" then on("key", ignore).cancel() end
  while true do
    local event = events.pull()
    if filter == nil or event[1] == filter or event[1] == "terminate" then return unpack(event, 1, event.n) end
  end
end
local pullEventRaw = os.pullEventRaw

local function unlessTerminated(name, ...)
  if name == "terminate" then error("Terminated", 0) end
  return name, ...
end

function os.pullEvent(filter) return unlessTerminated(os.pullEventRaw(filter)) end

-- On a computer every yield is a pull. Outside `parallel`, one without a filter still waits a tick.
function coroutine.yield(...)
  if inOwnCoroutine() or (... == nil and not events.inBranch()) then return yield(...) end
  return pullEventRaw((...))
end

function sleep(seconds)
  local start = inOwnCoroutine() and os.startTimer or events.setAlarm
  local id = start(roundUp(seconds or 0))
  repeat local _, fired = os.pullEvent("timer") until fired == id
end
os.sleep = sleep

-- Each function becomes a task, so that one which waits for a command holds up no other.
local function branches(...)
  local list = pack(...)
  for i = 1, list.n do expect(i, list[i], "function") end
  local parent = events.inbox()
  for i, fn in ipairs(list) do
    list[i] = function()
      events.openBranch(parent)
      fn()
      return i
    end
  end
  return unpack(list)
end

parallel = {
  waitForAny = function(...) return select("#", ...) == 0 and 0 or race(branches(...)) end,
  waitForAll = function(...) all(branches(...)) end,
}

keys = keyboard.keys

-- A host's command, or an actor's identifier, may have these names already.
turtle = turtle or require("stagecue/computercraft/turtle")
write = write or function(text)
  if type(text) ~= "number" then expect(1, text, "string") end
  io.write(tostring(text))
  return (select(2, tostring(text):gsub("\n", "")))
end

-- Keys are queued from a script's first line, whenever it first pulls.
events.onBoot = keyboard.connect
events.inbox()
return { beforeScript = events.inbox }
