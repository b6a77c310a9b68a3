// stage: { limits: { commands: 5 } }
for (;;) try {
move(1) } catch {} // fault: /more than 5 commands/
