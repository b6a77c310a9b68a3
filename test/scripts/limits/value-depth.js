// stage: { limits: { valueDepth: 2 } }
broadcast("e", [[[[1]]]]) // fault: /limits\.valueDepth/
