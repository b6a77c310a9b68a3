-- pairs lists the built-ins even if it is the first to look.
local found = 0
for name in pairs(_ENV) do
  if name == "move" or name == "utf8" then found = found + 1 end
end
print(found) -- expect: 2
