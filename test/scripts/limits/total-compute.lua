-- stage: { limits: { compute: 100000 } }
while true do end -- fault: /limits\.compute/
