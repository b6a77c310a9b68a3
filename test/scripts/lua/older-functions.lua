-- What libraries expect.
-- expect: 8.0 0.0 4 true 5 true
print(
  math.pow(2, 3),
  math.atan2(0, 1),
  unpack({ 4 }),
  collectgarbage("count") >= 0,
  loadstring("return 5")(),
  require("math") == math
)
