"""Inside a decision tree. The views of ensembles draw their members with the same parts."""
