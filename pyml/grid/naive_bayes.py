"""Naive Bayes on a grid: each column adds a term of its own, so the score is an outer sum."""

import numpy as np

from pyml.arrays import Matrix
from pyml.generative.base import contrast
from pyml.grid.lattice import Grid
from pyml.grid.registry import shortcut
from pyml.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB, MixedNB, MultinomialNB
from pyml.naive_bayes.base import NaiveBayes


@shortcut(BernoulliNB, CategoricalNB, GaussianNB, MixedNB, MultinomialNB)
def outer_sum_of_evidence(model: NaiveBayes, grid: Grid) -> Matrix:
    height, width = grid.shape
    still = np.ones(len(grid.anchor), dtype=bool)
    still[list(grid.columns)] = False
    values = np.concatenate([grid.xs, grid.ys, grid.anchor[still]])
    columns = np.concatenate([np.repeat(grid.columns, (width, height)), still.nonzero()[0]])
    terms = model._likelihood.of_cells(values, columns)  # (classes, cells)

    level = model.class_log_prior_ + terms[:, width + height :].sum(axis=1)
    across = contrast(terms[:, :width])
    up = contrast(terms[:, width : width + height] + level[:, None])
    scores = np.add(up[..., None], across[..., None, :], order="C")  # (classes, height, width)
    return scores.reshape(*scores.shape[:-2], grid.size).T
