// A command that is not allowed is refused.
// actor: { commands: [ 'wait' ] }
wait(0.1);
turn(1); // fault: /^turn: not allowed/
