-- stage: { limits: { actors: 50 } }
while true do spawn({}) end -- fault: /limits\.actors/
