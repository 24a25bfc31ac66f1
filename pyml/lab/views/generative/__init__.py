"""Inside naive Bayes, LDA and QDA: what each has learned about how the classes spread."""
