-- A loop is still counted after pcall has caught an error.
-- stage: { limits: { compute: 100000 } }
pcall(error)
while true do end -- fault: /limits\.compute/
