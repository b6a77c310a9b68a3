// A default parameter cannot wait.
function f(a = move(1)) {} // fault: /default parameter/
