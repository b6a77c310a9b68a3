local name = askText("What is your name?")
print(name, "pays", 9)
