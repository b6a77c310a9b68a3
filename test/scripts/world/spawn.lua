-- A spawned actor is usable at once.
local b = spawn({
  name = "b",
  x = 5,
  tags = { "t" },
  props = { n = 1 },
  script = { language = "js", source = "print(waitFor('e').name)" },
})
print(b.x, b.props.n, find("b") == b, nearby(9, "t")[1] == b) -- expect: 5.0 1 true true
b:send("e", self) -- expect: a
b:move(10)
print(b.x) -- expect: 15.0
b:remove()
print(b.removed, find("b"), (pcall(b.move, b, 1)))
-- expect: true nil false
