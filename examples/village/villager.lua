-- Two AIs side by side.
local ai = require("stagecue/ai")
task(ai.wander)
ai.meet("villager", { greeting = "Hello, I'm " .. self.name .. "." })
