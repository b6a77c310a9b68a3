// A method that waits cannot be bound.
const go = self.move.bind(self) // fault: /stored or passed on/
