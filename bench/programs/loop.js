// A loop with next to nothing in it, which is where the debugger's checks weigh most.
let passes = 0;
while (passes < 2e6) passes++;
print(passes);
