-- parallel checks its functions, and passes on their errors.
-- stage: { init: 'stagecue/computercraft.lua' }
print(select(2, pcall(parallel.waitForAll, print, nil)):match("bad.*")) -- expect: bad argument #2 (function expected, got nil)
print(parallel.waitForAny(), select("#", parallel.waitForAll(os.clock))) -- expect: 0 0
print(parallel.waitForAny(function() sleep(1) end, function() sleep(1) end)) -- expect: 1
parallel.waitForAll(function() sleep(9) end, function()
  error("no") -- fault: no
end)
