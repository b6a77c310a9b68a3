-- Protected calls and coroutines that let a task's waits through, and cannot swallow its fatalError.
local host = ...
local enforce, enter, leave = host.enforce, host.enterCoroutine, host.leaveCoroutine
local rawpcall, rawxpcall, traceback = pcall, xpcall, debug.traceback
local create, resume, status, yield, close = coroutine.create, coroutine.resume, coroutine.status, coroutine.yield, coroutine.close

function pcall(...) return enforce(rawpcall(...)) end

local function handle(handler, ok, ...)
  if ok then return true, ... end
  local _, result = pcall(handler, (...))
  return false, result
end

-- Lua runs a real message handler where the count hook cannot reach, so a script's runs afterwards.
function xpcall(fn, handler, ...)
  if handler == traceback then return enforce(rawxpcall(fn, handler, ...)) end
  if type(handler) ~= "function" then error("bad argument #2 to 'xpcall' (function expected)", 2) end
  return handle(handler, pcall(fn, ...))
end

-- A coroutine is spoken for while a wait is parked inside it, and a task's own always is.
local function spokenFor(co)
  local parked = host.state().parked
  return parked and parked[co] or host.isTask(co)
end

local function relay(co, ...)
  if not leave() then return ... end
  local state = host.state()
  state.parked = state.parked or {}
  state.parked[co] = true
  host.passYield()
  state.parked[co] = nil
  enter()
  return relay(co, resume(co))
end

local function check(co, name)
  if type(co) ~= "thread" then error(("bad argument #1 to '%s' (coroutine expected, got %s)"):format(name, type(co)), 3) end
end

local function drive(co, ...)
  check(co, "resume")
  if spokenFor(co) then return false, "cannot resume non-suspended coroutine" end
  enter()
  return relay(co, resume(co, ...))
end
coroutine.resume = drive

function coroutine.status(co)
  check(co, "status")
  local found = status(co)
  return found == "suspended" and spokenFor(co) and "normal" or found
end

local function unwrap(ok, ...)
  if ok then return ... end
  error((...), 0)
end

function coroutine.wrap(fn)
  local co = create(fn)
  return function(...) return unwrap(drive(co, ...)) end
end

-- Outside a coroutine of the script's own, a yield gives up the rest of the tick.
function coroutine.yield(...)
  if host.isTask() then return host.commands.wait(0) end
  return yield(...)
end

if close then
  function coroutine.close(co)
    check(co, "close")
    if spokenFor(co) then error("cannot close a running coroutine", 2) end
    return enforce(close(co))
  end
end
