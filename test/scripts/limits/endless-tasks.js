// stage: { limits: { tasks: 200 } }
for (;;) void wait(99) // fault: /limits\.tasks/
