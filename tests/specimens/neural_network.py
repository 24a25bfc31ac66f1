from pyml.neural_network import MLPClassifier, MLPRegressor
from tests.specimens import Specimen

QUICK = {"learning_rate_init": 0.03, "max_iter": 40, "random_state": 0}

SPECIMENS = [
    Specimen(MLPClassifier((12,), **QUICK), shortcut=True),
    Specimen(MLPClassifier((6, 5), "tanh", solver="sgd", **QUICK), shortcut=True),
    Specimen(MLPRegressor((12,), "logistic", **QUICK), shortcut=True),
    Specimen(MLPRegressor((), solver="lbfgs", max_iter=10, random_state=0), shortcut=True),
]
