-- write joins its pieces into lines, and leaves the name turtle to an actor that has it.
-- stage: { init: 'stagecue/computercraft.lua' }
-- actor: { identifier: 'turtle' }
write("Fuel: ")
write(2)
print("", write("\nName:"), turtle == self) -- expect: Fuel: 2
-- expect: Name: 1 true
