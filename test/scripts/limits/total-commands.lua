-- The limit on commands cannot be caught.
-- stage: { limits: { commands: 5 } }
while true do
  pcall(move, 1) -- fault: /more than 5 commands/
end
