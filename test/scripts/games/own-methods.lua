-- A script's own methods go before the built-in ones of the same names.
function _R.Actor:claim() return "mine" end
function _R.Actor:trigger() return self.name end
print(self:claim(), self:trigger(), self.solid) -- expect: mine a false
