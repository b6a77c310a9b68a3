-- Strings with the same hex digits are different keys.
local t = { ["\1\17"] = 1, ["\17\1"] = 2 }
print(t["\1\17"], t["\17\1"]) -- expect: 1 2
