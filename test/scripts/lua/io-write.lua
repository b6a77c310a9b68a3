-- io.write makes a print of each line. A line is ended for it when its task waits or ends.
io.write("a", 1, " ", 2.0, " ", 0.5, "\n\nb") -- expect: a1 2 0.5
-- expect: ""
self.x = 5
io.stdout:write("c"):write("d")
print("e", "f") -- expect: bcde f
for byte in ("é"):gmatch(".") do io.write(byte) end -- expect: é
wait(1)
for i = 1, 200000 do
  if i % 100000 == 0 then io.write(i // 100000) end
end
print() -- expect: 12
io.stderr:write("last") -- expect: last
