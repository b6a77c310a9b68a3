-- Scripts get the commands of docs/commands.md, which is made from the command table.
local scriptGlobals = { "console", "unpack", "loadstring", "_R", "GetMeta", "Vec2", "Vec3", "Color", "ActionList", "printTable", "isValid" }
for line in io.lines("docs/commands.md") do scriptGlobals[#scriptGlobals + 1] = line:match("^| `(%w+)%(") end

stds.script = { read_globals = scriptGlobals, globals = { "self", "_R" } }
stds.computercraft = {
  globals = {
    "keys", "parallel", "sleep", "turtle", "write",
    coroutine = { fields = { yield = { read_only = false } } },
    os = { fields = { "cancelTimer", "pullEvent", "pullEventRaw", "queueEvent", "sleep", "startTimer" } },
  },
}

std = "max+script"
quiet = 1
codes = true
max_line_length = false
self = false
include_files = { "bench/**/*.lua", "examples/**/*.lua", "src/**/*.lua", "test/**/*.lua" }
-- What a release stored is never changed, and the others are wrong on purpose.
exclude_files = { "**/node_modules/**", "test/released/**", "**/*syntax-error*.lua" }

local engine = "src/worker/engines/lua/"
-- The prelude makes the scripts' globals out of Lua's own, and has none of the commands.
files[engine .. "prelude"] = { std = "max", globals = { "console" }, ignore = { "121", "122" } }
files[engine .. "modules/computercraft*"] = { std = "+computercraft" }
files[engine .. "modules/computercraft/*"] = { std = "+computercraft" }
files[engine .. "modules/olc.lua"] = { allow_defined_top = true, ignore = { "131" }, read_globals = { "IssueNextTask", "LoadLevel" } }
files[engine .. "modules/ultra.lua"] = { allow_defined_top = true, ignore = { "131" }, globals = { "Vec3" } }
-- A named counter reads better to a beginner than `_`.
files["examples"] = { ignore = { "213" } }
-- What a check is given, and the helper that the maze gives its scripts.
files["examples/course/*/check.lua"] = { read_globals = { "learner", "world", "pass", "fail" } }
files["examples/course/8-maze"] = { globals = { "atFlag" } }
-- Commands that these examples' pages define.
files["examples/phaser"] = { read_globals = { "isPointedAt" } }
files["examples/three"] = { read_globals = { "altitude", "climb" } }
-- A test's settings give it globals, and it may misspell a name or leave one unused on purpose.
files["test/scripts"] = { global = false, unused = false }
