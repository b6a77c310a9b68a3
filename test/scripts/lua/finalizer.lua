-- A finalizer is refused.
setmetatable({}, { __gc = true }) -- fault: /__gc is not available/
