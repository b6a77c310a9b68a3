-- Kept lists count toward the memory limit.
-- stage: { limits: { memory: 2 ** 19 } }
-- others: Array(300).fill({})
local all = {}
for i = 1, 300 do all[i] = nearby(9) end -- fault: /limits\.memory/
