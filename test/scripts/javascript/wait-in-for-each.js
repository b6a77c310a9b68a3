// A callback of forEach cannot wait.
[1, 2].forEach(n => move(n)) // fault: /^move waits, .* forEach\. Use a for\.\.\.of loop/
