-- actor: { commands: ['move'] }
instantly(function() move(1) end) -- fault: instantly: not allowed here (allowed: move)
