-- A line that never ends meets the limit on a value's size.
-- stage: { limits: { valueSize: 12 } }
while true do io.write("abcde") end -- fault: /a line may have 12 characters/
-- expect: abcdeabcde
