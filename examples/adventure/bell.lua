local hero = find("hero")
if hero.props.hasBell then return remove() end
repeat until waitFor("enter") == hero
hero.props.hasBell = true
hero.props.quest = "Bring the bell home"
playSound("win")
remove()
