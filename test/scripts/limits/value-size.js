// stage: { limits: { valueSize: 10 } }
broadcast("e", "0123456789ab") // fault: /limits\.valueSize/
