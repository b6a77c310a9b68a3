-- Print joins with a space.
print("a", 1, true, "é😀") -- expect: a 1 true é😀
console.log("b") -- expect: b
print() -- expect: ""
