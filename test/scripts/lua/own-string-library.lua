-- A script can extend its own string library.
function string.shout(s) return s:upper() .. "!" end
print(("hi"):shout()) -- expect: HI!
