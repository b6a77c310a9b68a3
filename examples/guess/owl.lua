local name = askText("Hoo! What is your name?")

-- A scene's random numbers are the same in every run, unless they are seeded by something that is not.
math.randomseed(math.floor(time() * 1000))

repeat
  local secret = math.random(1, 100)
  local question = "I am thinking of a number from 1 to 100, " .. name .. ". What is it?"
  local tries = 0
  animate()
  showValue("Tries", tries)

  repeat
    local guess = askNumber(question)
    tries = tries + 1
    showValue("Tries", tries)
    if guess < secret then
      playNote("G5", 0.15)
      animateOnce("higher")
      question = "Higher than " .. guess .. "!"
    elseif guess > secret then
      playNote("C4", 0.15)
      animateOnce("lower")
      question = "Lower than " .. guess .. "!"
    end
  until guess == secret

  playSound("win")
  animate("cheer")
until ask("Yes, it is " .. secret .. "! Shall we play again?", { "Yes", "No" }) == "No"

animate()
say("Goodbye, " .. name .. ".")
