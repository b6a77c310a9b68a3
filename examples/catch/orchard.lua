-- Drops apples and wasps, and keeps the score.
local hedgehog = find("hedgehog")
local apples, lives

local function showScore()
  showValue("Apples", apples .. " / 10")
  showValue("Lives", lives)
end

local function isOver() return apples == 10 or lives == 0 end

on("caught", function(kind)
  if isOver() then return end
  if kind == "apple" then apples = apples + 1 else lives = lives - 1 end
  showScore()
  playSound(kind == "apple" and "coin" or "buzz")
  hedgehog:animateOnce(kind == "apple" and "hop" or "stung")
end)

repeat
  apples, lives = 0, 3
  showScore()
  hedgehog:say("Catch ten apples, and mind the wasps! Touch the screen or use the arrow keys.", 3)

  while not isOver() do
    local kind = math.random() < 0.3 and "wasp" or "apple"
    spawn({
      sprite = "falling", script = "falling.lua", props = { kind = kind }, tags = { kind },
      x = math.random(40, 344), y = 56, width = 20, height = 20, trigger = true,
    })
    wait(1.3 - apples * 0.05)
  end

  playSound(lives > 0 and "win" or "lose")
  local verdict = lives > 0 and "A full basket!" or "Ouch, too many stings!"
until hedgehog:ask(verdict .. " Play again?", { "Yes", "No" }) == "No"
