-- A misspelt easing gets a suggestion.
moveTo(1, 1, 1, "easein") -- fault: /did you mean "easeIn"/
