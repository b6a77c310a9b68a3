-- Broken UTF-8 and NUL.
print("a\255b\0c") -- expect: "a\ufffdb\u0000c"
