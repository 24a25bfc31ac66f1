import numpy as np

from pyml.linear_model import (
    ElasticNet,
    Lasso,
    LinearRegression,
    LogisticRegression,
    Ridge,
    SGDClassifier,
    SGDRegressor,
)
from tests.specimens import WEIGHT_CHECKS, Specimen

_SEPARABLE = "The check's rows are separable, so there is no estimate for the two fits to agree on."
_SHUFFLED = "Repeated rows fall into different batches, and a weighted row into one."


def _stochastic(model, **traits):
    exempt = dict.fromkeys(WEIGHT_CHECKS, _SHUFFLED)
    return Specimen(model, exempt=exempt, weights_differ=_SHUFFLED, shortcut=True, **traits)


SPECIMENS = [
    Specimen(LinearRegression(), shortcut=True, unit_free=True),
    Specimen(LinearRegression(solver="gd", max_iter=100), shortcut=True, unit_free=True),
    Specimen(Ridge(), shortcut=True),
    Specimen(Lasso(alpha=0.01), shortcut=True),
    Specimen(ElasticNet(alpha=0.01), shortcut=True),
    Specimen(LogisticRegression(), shortcut=True),
    Specimen(
        LogisticRegression(C=np.inf),
        exempt=dict.fromkeys(WEIGHT_CHECKS, _SEPARABLE),
        shortcut=True,
        unit_free=True,
    ),
    Specimen(LogisticRegression(l1_ratio=0.5), shortcut=True),
    _stochastic(LogisticRegression(solver="sgd", max_iter=5, random_state=0)),
    _stochastic(SGDRegressor(max_iter=20, random_state=0)),
    _stochastic(SGDClassifier(max_iter=5, random_state=0)),
]
