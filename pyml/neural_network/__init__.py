"""Small fully connected neural networks."""

from pyml.neural_network.perceptron import MLPClassifier, MLPRegressor

__all__ = ["MLPClassifier", "MLPRegressor"]
