"""Inside forests, bagging, boosting and stacking."""
