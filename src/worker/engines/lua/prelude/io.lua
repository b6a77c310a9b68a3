-- As much of `io` as writes to the console. Each line becomes a print.
local host = ...

local function writeText(text)
  local from = 1
  while from <= #text do
    local newline = text:find("\n", from, true) or #text + 1
    host.write(text:sub(from, newline - 1))
    if newline <= #text then host.endLine() end
    from = newline + 1
  end
end

local function writeAll(...)
  local values = table.pack(...)
  for i = 1, values.n do
    local value = values[i]
    if type(value) ~= "string" and type(value) ~= "number" then
      error(("bad argument #%d to 'write' (string expected, got %s)"):format(i, type(value)), 3)
    end
    -- Unlike `print`, Lua's own `io.write` gives a whole float no ".0".
    writeText(math.type(value) == "float" and ("%.14g"):format(value) or tostring(value))
  end
end

local function newStream()
  local stream = {}
  function stream.write(_, ...)
    writeAll(...)
    return stream
  end
  function stream.flush() return stream end
  function stream.setvbuf() return true end
  return stream
end

-- Each realm gets tables of its own, since a script may change them.
function host.newIo()
  local stdout = newStream()
  return {
    stdout = stdout,
    stderr = newStream(),
    flush = function() return stdout end,
    write = function(...)
      writeAll(...)
      return stdout
    end,
    read = function() error("io.read: there is no console to type in; use askText(question)", 2) end,
  }
end
