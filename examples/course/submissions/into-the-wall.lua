while true do step() end
