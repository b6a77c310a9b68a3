-- A negative time is refused.
wait(-1) -- fault: /^wait: seconds must be a number, 0 or more, got -1$/
