-- Only the first claim of an actor is true, and none takes time.
-- others: [{ name: 'sheep' }]
local sheep = find("sheep")
print(all(function() return sheep:claim() end, function() return sheep:claim() end)) -- expect: true false
print(sheep.removed, sheep:claim(), time()) -- expect: true false 0.0
