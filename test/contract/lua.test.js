import { expect, test } from 'vitest';
import { engines, fault, play, trace } from '../rig.js';

const lua = (source) => ({ lua: source });

trace('commands inside pcall', lua('print(pcall(function() move(100) return time() end))'), ['true 1']);
trace(
  "commands inside the script's own coroutines",
  lua(`local inner = coroutine.wrap(function(a) move(100) local b = coroutine.yield(a + 1) turn(90) return b end)
    local outer = coroutine.create(function() print(inner(1), time()) coroutine.yield("mid") print(inner("z"), time()) end)
    print(coroutine.resume(outer)) print(coroutine.resume(outer)) print(coroutine.status(outer))`),
  ['2 1', 'true mid', 'z 2', 'true', 'dead'],
);
trace(
  'pre-emption inside a coroutine is invisible',
  lua('print(coroutine.wrap(function() local n = 0 for i = 1, 3e5 do n = n + 1 end return n end)())'),
  ['300000'],
);
trace(
  'a parked coroutine cannot be taken over',
  lua(
    'local co = coroutine.create(function() wait(1) end) task(function() print(coroutine.resume(co)) end) coroutine.resume(co)',
  ),
  ['false cannot resume non-suspended coroutine'],
);
trace('a yield outside a coroutine waits a tick', lua('for i = 1, 60 do coroutine.yield() end print(time())'), ['1']);
trace('an xpcall handler may wait', lua('print(xpcall(error, function(e) wait(1) return e .. time() end, "t"))'), [
  'false t1',
]);
trace(
  'numbers',
  lua(
    'print(math.type(self.x), math.type(time()), math.type(self.props.n), math.type(self.props.f), self.props.list[1], self.props.none)',
  ),
  ['float float integer float 7 undefined'],
  { spec: { props: { n: 3, f: 0.5, list: [7], none: null } } },
);
trace(
  'nothing reaches outside',
  lua('print(io, os.execute, os.getenv, dofile, loadfile, debug.getinfo, string.dump, js, (load("\\27Lua")))'),
  [Array(9).fill('undefined').join(' ')],
);
trace(
  'what libraries expect',
  lua(
    'print(math.pow(2, 3), math.atan2(0, 1), unpack({ 4 }), collectgarbage("count") >= 0, loadstring("return 5")(), require("math") == math)',
  ),
  ['8 0 4 true 5 true'],
);
trace(
  'string.format is as in C',
  lua(
    'print(("%g %g %g %e %.3d %5.1f|%-5d|%+d %#x %05d %.0f %10.4s|"):format(1e20, 0.1, 100, 1234.5, 7, 2.25, 3, 4, 255, -42, 0.5, "abcdef"), 1e15, 1/0, 2^53, 1e-5)',
  ),
  ['1e+20 0.1 100 1.234500e+03 007   2.2|3    |+4 0xff -0042 0       abcd| 1e+15 inf 9.007199254741e+15 1e-05'],
);
trace(
  'string.format writes numbers in hex, and quotes them so that they read back',
  lua(`print(("%a %A %a %a %q"):format(1.5, -0.1, 0.0, -1 / math.huge, 0.25))
    for _, n in ipairs({ 0.1, -1e300, 5e-324, 7, math.mininteger }) do assert(load(("return %q"):format(n))() == n) end`),
  ['0x1.8p+0 -0X1.999999999999AP-4 0x0p+0 -0x0p+0 0x1p-2'],
);
trace(
  'string.format counts bytes',
  lua(
    `print(("%4s|%-3c|%3s|%.3s"):format("é", 65, "$&", ("x"):rep(200)), ("%2s%c%.1s"):format("\\255", 0, "é"):byte(1, -1))`,
  ),
  ['  é|A  | $&|xxx 32 255 0 195'],
);
trace(
  'a byte or a length that is out of range is refused, however often',
  lua(`for _ = 1, 2000 do pcall(string.char, 300) end
    print((select(2, pcall(string.char, 65, 256)):match("#2.*(%(.*%))")))
    print((select(2, pcall(string.unpack, "s4", "\\255\\255\\255\\255")):match("%(.*%)")))`),
  ['(value out of range)', '(data string too short)'],
);
trace(
  'no bad argument to a library gives an error of JavaScript’s',
  lua(`local values, calls = { -1, 300, 2.5, 0 / 0, "", "%", "a", true, {}, print }, 0
    for _, library in ipairs({ string, table, math, utf8 }) do
      for name, fn in pairs(library) do
        for i = 0, type(fn) == "function" and #values * #values - 1 or -1 do
          local a, b = values[i // #values + 1], values[i % #values + 1]
          local ok, why = pcall(fn, a, b ~= print and b or nil)
          calls = calls + 1
          if not ok and (why:find("javascript") or why:find("undefined") or why:find("is not a function")) then print(name, why) end
        end
      end
    end
    print(calls > 5000)`),
  ['true'],
);
trace(
  'a field is found through __index as that now stands',
  lua(`local base, other, meta = { x = 1 }, { x = 2 }, {}
    local t, seen = setmetatable({}, meta), {}
    local function look() for _ = 1, 2 do seen[#seen + 1] = t.x == nil and "-" or tostring(t.x) end end
    for _, change in ipairs({
      function() meta.__index = base end,
      function() meta.__index = other end,
      function() t.x = false end,
      function() t.x, other.x = nil, nil end,
      function() meta.__index = function() return 3 end end,
      function() meta.__index = nil end,
      function() meta.__index = base for _ = 1, 6 do meta.__index = setmetatable({}, { __index = meta.__index }) end end,
      function() setmetatable(t, nil) end,
    }) do change() look() end
    print(table.concat(seen, " "))`),
  ['1 1 2 2 false false - - 3 3 - - 1 1 - -'],
);
trace(
  'a task may be a built-in, or take any number of arguments',
  lua('on("e", print) on("e", function(...) wait(1) print(select("#", ...), ...) end) send(self, "e", 7)'),
  ['7', '1 7'],
);
trace(
  'strings with the same hex digits are different keys',
  lua('local t = { ["\\1\\17"] = 1, ["\\17\\1"] = 2 } print(t["\\1\\17"], t["\\17\\1"])'),
  ['1 2'],
);
trace('broken UTF-8 and NUL', lua('print("a\\255b\\0c")'), ['a\ufffdb\0c']);
trace(
  'the random stream does not cycle, and can be seeded',
  lua(
    'local seen, n = {}, 0 for i = 1, 20000 do local r = math.random() if not seen[r] then n = n + 1 end seen[r] = true end math.randomseed(4) local a = math.random(1000) math.randomseed(4) print(n, a == math.random(1000), math.type(a))',
  ),
  ['20000 true integer'],
);
trace(
  'a script can extend its own string library',
  lua('function string.shout(s) return s:upper() .. "!" end print(("hi"):shout())'),
  ['HI!'],
);
trace(
  'a strict mode on _G',
  lua(
    'setmetatable(_G, { __index = function(_, k) error("no " .. k, 0) end }) move(1) print(math.floor(self.x), pcall(function() return zzz end))',
  ),
  ['1 false no zzz'],
);
trace('deep honest recursion', lua('local function f(n) return n == 0 and 0 or 1 + f(n - 1) end print(f(15000))'), [
  '15000',
]);
fault(
  'a wait in a comparator',
  lua('table.sort({ 2, 1 }, function(a, b)\nwait(1) end)'),
  2,
  /cannot wait inside a callback/,
);
fault('a method called with a dot', lua('self.move(1)'), 1, /with a colon/);
fault('a table as an error', lua('\nerror({ message = "bad" })'), 2, /^bad$/);
fault('a finalizer', lua('setmetatable({}, { __gc = true })'), 1, /__gc is not available/);
fault('CRLF, a BOM and a shebang', lua('\ufeff#!/usr/bin/lua\r\n-- é\r\nerror("here")'), 3, /^here$/);
fault('a table that holds itself', lua('local t = {} t.t = t\nself.props.t = t'), 2, /contains itself/);

test('5.4 has 64-bit integers', async () => {
  expect((await play(engines[1], 'print(100000 * 100000, _VERSION)')).texts).toEqual(['10000000000 Lua 5.4']);
});
