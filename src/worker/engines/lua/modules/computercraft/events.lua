-- A computer's events and timers. Each run of an actor's scripts has a computer of its own.
--
-- - Inboxes form a tree: the computer's, under it one for each task that uses events, and under a
--   task one for each branch of its `parallel`. An event goes to all of them.
-- - An event that is pulled leaves the inboxes above too. So each of those holds what nothing under
--   it has had, and that is what a new inbox starts with.
-- - A timer is only a deadline, which a task that pulls waits for. One that nothing will pull
--   does not keep the script running.
local _, tools = ...
local all, time, status, insert, remove = all, time, coroutine.status, table.insert, table.remove
local events = {}

-- As on a computer, what comes to a full inbox is dropped.
local MOST = 256
-- A task that feeds itself waits a tick after this many events, to let the keys in.
local MOST_IN_A_ROW = 1000

-- Whole microseconds, so that sums compare exactly.
local function micros(seconds) return (seconds * 1e6 + 0.5) // 1 end

local function computer()
  local run = tools.runState()
  if not run.computer then
    run.computer = { queue = {}, inboxes = {}, byTask = {}, pruneAt = 8, timers = {}, lastTimer = 0 }
    events.onBoot()
  end
  return run.computer
end

local function prune(own)
  local live = {}
  for _, inbox in ipairs(own.inboxes) do
    if status(inbox.task) == "dead" then own.byTask[inbox.task] = nil else live[#live + 1] = inbox end
  end
  own.inboxes, own.pruneAt = live, #live * 2 + 8
end

local function open(parent)
  local own = computer()
  if #own.inboxes >= own.pruneAt then prune(own) end
  local inbox = { task = tools.task(), parent = parent, pulls = 0, queue = table.move(parent.queue, 1, #parent.queue, 1, {}) }
  inbox.top = parent.top or inbox
  own.byTask[inbox.task] = inbox
  insert(own.inboxes, inbox)
  return inbox
end

local function put(inbox, event)
  if #inbox.queue < MOST or event[1] == "terminate" and #inbox.queue == MOST then insert(inbox.queue, event) end
  tools.wake(inbox)
end

local function deliver(own, event)
  prune(own)
  put(own, event)
  for _, inbox in ipairs(own.inboxes) do put(inbox, event) end
end

local function ringTimers(own)
  local now = micros(time())
  while own.timers[1] and own.timers[1].at <= now do deliver(own, remove(own.timers, 1)) end
end

-- The running task's inbox.
function events.inbox()
  local own = computer()
  return own.byTask[tools.task()] or open(own)
end

function events.inBranch()
  local inbox = computer().byTask[tools.task()]
  return inbox ~= nil and inbox.top ~= inbox
end

-- Gives the running task an inbox under another.
events.openBranch = open

-- An event is a packed list, with `isOwn` if the script made it.
function events.post(event)
  local own = computer()
  ringTimers(own)
  deliver(own, event)
end

local function newTimer(own, seconds)
  own.lastTimer = own.lastTimer + 1
  return { "timer", own.lastTimer, n = 2, id = own.lastTimer, at = micros(time()) + micros(seconds) }
end

-- Returns the timer's id. With a `name`, it raises that event in place of `timer`.
function events.startTimer(seconds, name)
  local own = computer()
  ringTimers(own)
  local timer, index = newTimer(own, seconds), #own.timers + 1
  if name then timer[1], timer.n = name, 1 end
  while index > 1 and own.timers[index - 1].at > timer.at do index = index - 1 end
  insert(own.timers, index, timer)
  if index == 1 then
    for _, inbox in ipairs(own.inboxes) do tools.wake(inbox) end
  end
  return timer.id
end

function events.cancelTimer(id)
  local own = computer()
  ringTimers(own)
  for index, timer in ipairs(own.timers) do
    if timer.id == id then
      remove(own.timers, index)
      break
    end
  end
  for _, inbox in ipairs(own.inboxes) do tools.wake(inbox) end
end

-- A timer for `sleep`. It ends with its task, cannot be lost to a full inbox, and wakes only that
-- task and the branches that run with it.
function events.setAlarm(seconds)
  local inbox = events.inbox()
  inbox.alarm = newTimer(computer(), seconds)
  return inbox.alarm.id
end

local function ringAlarm(own, inbox)
  local alarm = inbox.alarm
  inbox.alarm = nil
  if inbox.top == inbox then return put(inbox, alarm) end
  for _, other in ipairs(own.inboxes) do
    if other.top == inbox.top then put(other, alarm) end
  end
end

local function dropThrough(inbox, event)
  local queue = inbox.queue
  for index, queued in ipairs(queue) do
    if queued == event then
      inbox.queue = table.move(queue, index + 1, #queue, 1, {})
      return
    end
  end
end

-- Waits for the running task's next event.
function events.pull()
  local own, inbox = computer(), events.inbox()
  ringTimers(own)
  -- Branches take an event each in turn.
  if inbox.queue[1] and inbox.top ~= inbox then all(function() end) end
  while not inbox.queue[1] do
    local alarmAt = inbox.alarm and inbox.alarm.at or math.huge
    local left = math.min(alarmAt, own.timers[1] and own.timers[1].at or math.huge) - micros(time())
    if left > 0 then tools.pause(inbox, left < math.huge and left / 1e6 or nil) end
    ringTimers(own)
    if not inbox.queue[1] and alarmAt <= micros(time()) then ringAlarm(own, inbox) end
  end
  local event, above = remove(inbox.queue, 1), inbox.parent
  while above do
    dropThrough(above, event)
    above = above.parent
  end
  if event.isOwn then
    inbox.pulls = inbox.pulls + 1
    if inbox.pulls % MOST_IN_A_ROW == 0 then tools.pause({}, 0) end
  end
  return event
end

function events.isTerminated()
  ringTimers(computer())
  for _, event in ipairs(events.inbox().queue) do
    if event[1] == "terminate" then return true end
  end
  return false
end

return events
