"""What naive Bayes and discriminant analysis share: Bayes' rule, and statistics by class."""
