// actor: { commands: ['move'] }
instantly(() => move(1)); // fault: instantly: not allowed here (allowed: move)
