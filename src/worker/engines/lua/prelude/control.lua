-- Protected calls and coroutines that let a task's waits through, and cannot swallow its fatalError.
local host = ...
local enforce, enter, leave = host.enforce, host.enterCoroutine, host.leaveCoroutine
local rawpcall, rawxpcall, traceback = pcall, xpcall, debug.traceback
local create, resume, yield, close = coroutine.create, coroutine.resume, coroutine.yield, coroutine.close
local rawstatus, running = coroutine.status, coroutine.running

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

-- A coroutine that is parked on a wait is suspended as far as Lua knows, but is not the script's to resume.
local function status(co)
  local found = rawstatus(co)
  return found == "suspended" and host.suspendedStatus(co) or found
end

local function relay(co, ...)
  if not leave() then return ... end
  host.claim(co, true)
  host.passYield()
  host.claim(co, false)
  enter()
  return relay(co, resume(co))
end

local function check(co, name)
  if type(co) ~= "thread" then error(("bad argument #1 to '%s' (coroutine expected, got %s)"):format(name, type(co)), 3) end
end

local function drive(co, ...)
  check(co, "resume")
  local found = status(co)
  if found == "dead" then return false, "cannot resume dead coroutine" end
  if found ~= "suspended" then return false, "cannot resume non-suspended coroutine" end
  enter()
  return relay(co, resume(co, ...))
end
coroutine.resume = drive

function coroutine.status(co)
  check(co, "status")
  return status(co)
end

-- To its script, each task is a main thread.
function coroutine.running()
  local co = running()
  return co, co == host.task()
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
  if running() == host.task() then return host.commands.wait(0) end
  return yield(...)
end

if close then
  function coroutine.close(co)
    check(co, "close")
    local found = status(co)
    if found == "running" or found == "normal" then error(("cannot close a %s coroutine"):format(found), 2) end
    if found ~= rawstatus(co) then return true end
    return enforce(close(co))
  end
end
