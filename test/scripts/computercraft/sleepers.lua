-- Tasks and handlers sleep beside the main script, however many there are.
-- stage: { init: 'stagecue/computercraft.lua' }
local woken = 0
for _ = 1, 300 do
  task(function()
    sleep(0.5)
    woken = woken + 1
  end)
end
after(0.25, function()
  os.sleep(0.5)
  print(woken, time()) -- expect: 300 0.75
end)
sleep(1)
print(time()) -- expect: 1.0
