// A named function given to map.
function f() { move(1) }
;[1].map(f) // fault: /^f waits.*for\.\.\.of/
