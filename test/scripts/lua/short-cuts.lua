-- A pose and a sine are the same by the short way as by the long one.
-- others: [{ name: 'b', x: 5, heading: 90 }]
local b = find("b")
local key = "head" .. "ing"
print(b.x, b[key], b.speed, b.xx, b[1], b[self]) -- expect: 5.0 90.0 100 nil nil nil
local root, sine, text = math.sqrt(16), math.sin(0), math.sqrt("9")
print(root, sine, text, (math.cos(0, 7)), select("#", math.cos(0))) -- expect: 4.0 0.0 3.0 1.0 1
b:remove()
wait(0)
print(b.x, b.removed) -- expect: 5.0 true
local _ = math.sin({}) -- fault: /bad argument #1 to 'sin'/
