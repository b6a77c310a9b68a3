// A misspelt method gets a suggestion.
self.trun(1) // fault: /did you mean "turn"/
