// A refusal after a wait has its line.
wait(0.1);
wait(0.1);
wait(-1); // fault: /^wait: seconds must be/
