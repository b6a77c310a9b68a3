-- string.format writes numbers in hex, and quotes them so that they read back.
print(("%a %A %a %a %q"):format(1.5, -0.1, 0.0, -1 / math.huge, 0.25))
-- expect: 0x1.8p+0 -0X1.999999999999AP-4 0x0p+0 -0x0p+0 0x1p-2
for _, n in ipairs({ 0.1, -1e300, 5e-324, 7, math.mininteger }) do
  assert(load(("return %q"):format(n))() == n)
end
