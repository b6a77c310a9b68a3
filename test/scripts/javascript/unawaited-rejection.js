// A rejected promise that nobody awaits.
Promise.reject(new Error("lost")) // fault: /^lost$/
