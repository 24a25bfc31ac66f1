/** Classifiers to start from. Each is short enough to read, and ends by going on the stage. */

/** @type {Record<string, string>} */
export const STARTERS = {
  "Nearest centroid": `import numpy as np


class NearestCentroid:
    """Each class is its mean. A point goes to the nearest one."""

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        self.means_ = np.array([X[y == c].mean(axis=0) for c in self.classes_])
        return self

    def predict(self, X):
        # One row for each point, one column for each class. Try np.abs in place of ** 2.
        distances = ((X[:, None, :] - self.means_) ** 2).sum(axis=2)
        return self.classes_[distances.argmin(axis=1)]


stage(NearestCentroid())
`,

  Perceptron: `import numpy as np


class Perceptron:
    """Each class has a linear score. A mistake raises the right one and lowers the wrong one."""

    def __init__(self, passes=10):
        self.passes = passes

    def fit(self, X, y):
        self.classes_, codes = np.unique(y, return_inverse=True)
        self.weights_ = np.zeros((len(self.classes_), X.shape[1] + 1))
        rows = with_ones(X)
        random = np.random.default_rng(0)
        for _ in range(self.passes):
            for i in random.permutation(len(rows)):
                guess = (self.weights_ @ rows[i]).argmax()
                if guess != codes[i]:
                    self.weights_[codes[i]] += rows[i]
                    self.weights_[guess] -= rows[i]
        return self

    def decision_function(self, X):
        return with_ones(X) @ self.weights_.T

    def predict(self, X):
        return self.classes_[self.decision_function(X).argmax(axis=1)]


def with_ones(X):
    """A column of ones lets the last weight act as the intercept."""
    return np.column_stack([X, np.ones(len(X))])


# If no line separates the classes, it never settles. Try other numbers of passes.
stage(Perceptron(passes=10))
`,

  "Custom kernel": `import numpy as np
from pyml.svm import SVC


def laplacian(A, B, gamma=1.0):
    """How alike each row of A is to each row of B: exp(-gamma * city-block distance)."""
    distances = np.zeros((len(A), len(B)))
    for column in range(A.shape[1]):
        distances += np.abs(A[:, column, None] - B[:, column])
    return np.exp(-gamma * distances)


# Try returning (1 + A @ B.T) ** 3, which is a polynomial kernel.
stage(SVC(kernel=laplacian, C=1.0))
`,
};
