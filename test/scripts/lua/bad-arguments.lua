-- No bad argument to a library gives an error of JavaScript's.
local values, calls = { -1, 300, 2.5, 0 / 0, "", "%", "a", true, {}, print }, 0
for _, library in ipairs({ string, table, math, utf8 }) do
  for name, fn in pairs(library) do
    for i = 0, type(fn) == "function" and #values * #values - 1 or -1 do
      local a, b = values[i // #values + 1], values[i % #values + 1]
      local ok, why = pcall(fn, a, b ~= print and b or nil)
      calls = calls + 1
      if not ok and (why:find("javascript") or why:find("undefined") or why:find("is not a function")) then
        print(name, why)
      end
    end
  end
end
print(calls > 5000) -- expect: true
