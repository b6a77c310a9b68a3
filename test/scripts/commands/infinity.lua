-- Infinity is refused.
wait(0.1)
turn(-1 / 0) -- fault: /^turn: degrees must be a number/
