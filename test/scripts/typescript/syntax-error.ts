// A mistake in a type is a fault at its line.
let fine: number = 1;
let broken: = 2; // fault: Unexpected token
