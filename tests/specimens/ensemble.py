from pyml.ensemble import (
    AdaBoostClassifier,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from pyml.naive_bayes import GaussianNB
from pyml.tree import DecisionTreeClassifier
from tests.specimens import WEIGHT_CHECKS, Specimen


def unlike_repeats(reason):
    exempt = dict.fromkeys(WEIGHT_CHECKS, reason)
    return {"exempt": exempt, "weights_differ": reason}


DRAWN = unlike_repeats("Rows are drawn at random, so repeating them changes the samples.")
COUNTED = unlike_repeats("min_samples_leaf counts rows, whatever they weigh.")
FEW = {"n_estimators": 8, "learning_rate": 0.3, "random_state": 0}
FEW_BINNED = {"max_iter": 8, "learning_rate": 0.3, "random_state": 0}

SPECIMENS = [
    Specimen(RandomForestClassifier(6, random_state=0), shortcut=True, unit_free=True, **DRAWN),
    Specimen(
        RandomForestClassifier(6, max_depth=2, bootstrap=False, random_state=0), shortcut=True
    ),
    Specimen(RandomForestRegressor(6, random_state=0), shortcut=True, unit_free=True, **DRAWN),
    Specimen(AdaBoostClassifier(n_estimators=8), shortcut=True, unit_free=True),
    Specimen(
        AdaBoostClassifier(DecisionTreeClassifier(max_depth=2), n_estimators=4), shortcut=True
    ),
    Specimen(AdaBoostClassifier(GaussianNB(), n_estimators=3), shortcut=True),
    Specimen(GradientBoostingClassifier(**FEW), shortcut=True, unit_free=True),
    Specimen(GradientBoostingClassifier(subsample=0.7, **FEW), shortcut=True, **DRAWN),
    Specimen(GradientBoostingRegressor(**FEW), shortcut=True, unit_free=True),
    Specimen(GradientBoostingRegressor(loss="absolute_error", **FEW), shortcut=True),
    Specimen(
        HistGradientBoostingClassifier(min_samples_leaf=1, max_leaf_nodes=5, **FEW_BINNED),
        shortcut=True,
        unit_free=True,
    ),
    Specimen(
        HistGradientBoostingRegressor(min_samples_leaf=3, l2_regularization=1.0, **FEW_BINNED),
        shortcut=True,
        unit_free=True,
        **COUNTED,
    ),
]
