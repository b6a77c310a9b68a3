-- pcall and xpcall catch each kind of error, and the script can wait again.
for _, fail in ipairs({
  function() error("no") end,
  function() return {} + 1 end,
  function()
    local t = setmetatable({}, { __index = function(t, k) return t[k + 1] end })
    local _ = t[1]
  end,
}) do
  local passed = pcall(function()
    wait(0.25)
    fail()
  end)
  local _, seen = xpcall(function()
    wait(0.25)
    fail()
  end, function(e) return e:match("no$") or e:match("arithmetic") or e:match("overflow") end)
  wait(0.5)
  print(passed, seen, time())
  -- expect: false no 1.0
  -- expect: false arithmetic 2.0
  -- expect: false overflow 3.0
end
