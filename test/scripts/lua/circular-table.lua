-- A table that holds itself.
local t = {} t.t = t
self.props.t = t -- fault: /contains itself/
