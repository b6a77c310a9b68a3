// stage: { limits: { compute: 100000 } }
while (true) { } // fault: /limits\.compute/
