local name = askText("What is your name?")
local age = askNumber("How old are you?")
if age < 16 then
  print(name, "pays", 5)
else
  print(name, "pays", 9)
end
