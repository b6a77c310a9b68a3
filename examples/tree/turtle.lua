-- A branch is a line with two smaller branches on its end. It leaves the turtle where it began.
local function branch(length, depth)
  local x, y, heading = self.x, self.y, self.heading
  penColor(depth > 3 and "#8a5a36" or "hsl(" .. math.random(85, 135) .. ", 55%, 45%)")
  penSize(math.max(2.5, length / 7))
  penDown()
  move(length)
  penUp()
  for _, side in ipairs(depth > 1 and { -1, 1 } or {}) do
    turnTo(heading + side * math.random(15, 32))
    local function grow() branch(length * math.random(68, 82) / 100, depth - 1) end
    -- The thick branches are worth watching, and the thousand twigs are not.
    if depth > 7 then grow() else instantly(grow) end
  end
  teleport(x, y, heading)
end

-- The hill.
teleport(-220, 50, -25)
beginFill("#6cbf5f")
moveArc(520, 50)
endFill()

-- The sun.
teleport(-190, -380, 0)
penColor("#f0a020")
penDown()
beginFill("#ffd54a")
moveArc(30, 360)
endFill()
penUp()

teleport(0, 8, -90)
branch(90, 10)

moveTo(120, 2)
say("A tree of 1,023 branches!")
