-- Nothing reaches outside.
print(io.open, os.execute, os.getenv, dofile, loadfile, debug.getinfo, string.dump, js, (load("\27Lua")))
-- expect: nil nil nil nil nil nil nil nil nil
