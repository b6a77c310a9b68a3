// define: { boom: { run: () => Promise.reject(new Error('no')) } }
boom() // fault: /^boom: no$/
