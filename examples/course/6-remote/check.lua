local run = waitFor("finished")
local arrows = { left = true, right = true, up = true, down = true }
local wanted, taken = {}, {}
for _, key in ipairs(world.keys) do
  if arrows[key] then wanted[#wanted + 1] = key end
end
for _, command in ipairs(run.commands) do
  if command.name == "step" then taken[#taken + 1] = command.args[1] or "forward" end
end
local keys, steps = table.concat(wanted, ", "), table.concat(taken, ", ")
if keys == steps then
  pass()
else
  fail("The arrows were " .. keys .. ". The robot went " .. (steps == "" and "nowhere" or steps) .. ".")
end
