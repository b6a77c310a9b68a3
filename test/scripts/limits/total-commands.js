// The limit on commands cannot be caught.
// stage: { limits: { commands: 5 } }
for (;;) {
  try {
    move(1); // fault: /more than 5 commands/
  } catch {}
}
