-- Garbage is not counted against the limit.
-- stage: { limits: { memory: 2 ** 20 } }
for i = 1, 60000 do
  local t = { i, {} }
  t.me = t
end
print("ok") -- expect: ok
