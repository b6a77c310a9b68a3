step()
for i = 1, 3
  step()
end
