-- stage: { limits: { memory: 2 ** 22 } }
local s, i = ("x"):rep(1e5), 0 while true do i = i + 1 self.props["k" .. i] = s end -- fault: /out of memory/
