step()
step()
