"""Many classes from classifiers of two."""
