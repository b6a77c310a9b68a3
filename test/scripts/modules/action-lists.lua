-- An action list runs its steps in order, once its maker waits.
ActionList():add(function() move(100) end):delay(1):add(function() print(time()) end) -- expect 2: 2.0
print("first") -- expect 1: first
