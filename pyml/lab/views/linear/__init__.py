"""Inside linear regression, logistic regression and the neural network."""
