-- A misspelt function of its own.
local function patrol() end
patorl() -- fault: /did you mean "patrol"/
