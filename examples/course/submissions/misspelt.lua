step()
setp()
