-- string.format counts bytes.
-- expect: "  é|A  | $&|xxx 32 255 0 195"
print(
  ("%4s|%-3c|%3s|%.3s"):format("é", 65, "$&", ("x"):rep(200)),
  ("%2s%c%.1s"):format("\255", 0, "é"):byte(1, -1)
)
