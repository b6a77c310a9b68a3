// Deeply nested JSON overflows only the script's stack.
JSON.parse("[".repeat(1e5)) // fault: /stack|end of JSON/
