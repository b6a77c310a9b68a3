// A regular expression that cannot finish.
/(a+)+b/.test("a".repeat(60)) // fault: /cannot be paused|stuck/
