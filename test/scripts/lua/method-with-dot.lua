-- A method that is called with a dot gets a hint.
self.move(1) -- fault: /with a colon/
