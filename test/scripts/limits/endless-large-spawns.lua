-- What a script spawns counts toward its memory limit.
-- stage: { limits: { memory: 2 ** 22 } }
local s = ("x"):rep(1e5)
while true do
  spawn({ label = s }) -- fault: /out of memory/
end
