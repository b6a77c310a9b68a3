// There is no eval.
eval("move(1)") // fault: /eval is not available/
