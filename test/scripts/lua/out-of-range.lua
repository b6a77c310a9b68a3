-- A byte or a length that is out of range is refused, however often.
for _ = 1, 2000 do
  pcall(string.char, 300)
end
print((select(2, pcall(string.char, 65, 256)):match("#2.*(%(.*%))"))) -- expect: (value out of range)
print((select(2, pcall(string.unpack, "s4", "\255\255\255\255")):match("%(.*%)"))) -- expect: (data string too short)
