"""What can be worked out when the distribution behind the data is known."""

from pyml.theory.decisions import bayes_predict, empirical_risk
from pyml.theory.decomposition import Decomposition, Refits, bias_variance
from pyml.theory.marginals import Marginal
from pyml.theory.posterior import NormalInverseGamma
from pyml.theory.risks import (
    Population,
    bayes_risk,
    best_score,
    cover_hart_bound,
    excess_risk,
    population_of,
    risk,
)

__all__ = [
    "Decomposition",
    "Marginal",
    "NormalInverseGamma",
    "Population",
    "Refits",
    "bayes_predict",
    "bayes_risk",
    "best_score",
    "bias_variance",
    "cover_hart_bound",
    "empirical_risk",
    "excess_risk",
    "population_of",
    "risk",
]
