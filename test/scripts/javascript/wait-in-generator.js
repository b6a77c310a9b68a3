// A generator cannot wait.
function* g() { move(1) } // fault: /in a generator/
