// A misspelt function of its own.
function patrol() {}
patorl() // fault: /did you mean "patrol"/
