-- stage: { limits: { commands: 5 } }
while true do
pcall(move, 1) end -- fault: /more than 5 commands/
