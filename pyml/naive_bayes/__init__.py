"""Naive Bayes: within a class, the columns are taken to be independent."""

from pyml.naive_bayes.bernoulli import BernoulliNB
from pyml.naive_bayes.categorical import CategoricalNB
from pyml.naive_bayes.gaussian import GaussianNB
from pyml.naive_bayes.mixed import MixedNB
from pyml.naive_bayes.multinomial import MultinomialNB

__all__ = ["BernoulliNB", "CategoricalNB", "GaussianNB", "MixedNB", "MultinomialNB"]
