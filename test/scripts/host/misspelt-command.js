// A misspelt command gets a suggestion.
mvoe(1) // fault: /did you mean "move"/
