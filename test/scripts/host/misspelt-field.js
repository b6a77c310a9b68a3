// A misspelt field gets a suggestion.
self.sped = 1 // fault: /did you mean "speed"/
