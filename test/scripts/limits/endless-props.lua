-- Props count toward the memory limit.
-- stage: { limits: { memory: 2 ** 22 } }
local s = ("x"):rep(1e5)
for i = 1, math.huge do
  self.props["k" .. i] = s -- fault: /out of memory/
end
