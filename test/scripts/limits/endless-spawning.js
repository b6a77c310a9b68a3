// stage: { limits: { actors: 50 } }
while (true) { spawn({}); } // fault: /limits\.actors/
