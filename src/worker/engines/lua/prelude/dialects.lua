-- What the library's own modules get beside their name, for what the script API cannot say.
-- None of it reaches beyond the running actor, or needs a place in its list of `commands`.
local host = ...
local hidden, commands = host.hidden, host.commands

-- Waits until `wake(waiter)` is called by another task of this run, or for `seconds` if given.
local function pause(waiter, seconds)
  local function listen(id)
    waiter.id = id
    if waiter.woken then hidden.finish(id, true) end
  end
  local function expire(id)
    commands.waitFor("stagecue:nothing", seconds)
    hidden.finish(id, true)
  end
  waiter.woken = false
  if seconds then hidden.race(listen, expire) else hidden.race(listen) end
  waiter.id = nil
end

local function wake(waiter)
  if waiter.id and not waiter.woken then hidden.finish(waiter.id, true) end
  waiter.woken = true
end

function host.dialectTools()
  return {
    standard = host.standard,
    pause = pause,
    wake = wake,
    -- A table that lasts as long as this run of the actor's scripts, even in a shared realm.
    runState = host.runState,
    -- The running task's own coroutine, which is dead once the task has ended or been cancelled.
    task = host.task,
    -- Like `on`, but the script can be done while it still listens.
    watch = function(event, fn) hidden.watch(event, fn) end,
    grid = function() return hidden.grid((host.self())) end,
  }
end
