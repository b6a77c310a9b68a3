if not find("hero").props.gateIsOpen then waitFor("open") end
setTile(13, 7, 0, 0, "Walls")
