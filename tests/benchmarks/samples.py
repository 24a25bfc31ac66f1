"""Made-up tables for the native benchmarks. Every call gives a new one."""

import numpy as np
from sklearn.datasets import make_classification


def classes(rows, columns, count=2):
    """Clusters in half of the columns. The others are noise."""
    informative = max(columns // 2, 3)
    return make_classification(
        rows,
        columns,
        n_informative=informative,
        n_redundant=0,
        n_classes=count,
        n_clusters_per_class=2 if 2 * count <= 2**informative else 1,
    )


def amounts(rows, columns):
    rng = np.random.default_rng()
    X = rng.normal(size=(rows, columns))
    y = X @ rng.normal(size=columns) + 3 * np.sin(2 * X[:, 0]) * X[:, 1] + rng.normal(size=rows)
    return X, y / y.std()


def counts(rows, columns):
    X, y = classes(rows, columns)
    return np.round(X + 4).clip(0, 8), y


def gaps(rows, columns):
    X, y = classes(rows, columns)
    X[np.random.default_rng().random(X.shape) < 0.1] = np.nan
    return X, y


def words(rows, columns):
    X, y = counts(rows, columns)
    return np.char.add("kind ", X.astype(int).astype(str)).astype(object), y


def texts(rows, columns):
    """Sentences of `columns` words, which are as unevenly common as a language's."""
    rng = np.random.default_rng()
    codes = rng.zipf(1.3, (rows, columns)) % 20_000
    return [" ".join(f"Word{code}" for code in line) for line in codes], rng.integers(2, size=rows)


def five_classes(rows, columns):
    return classes(rows, columns, 5)
