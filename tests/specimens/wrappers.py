from pyml.calibration import CalibratedClassifierCV
from pyml.ensemble.bagging import BaggingClassifier, BaggingRegressor
from pyml.ensemble.stacking import StackingClassifier, StackingRegressor
from pyml.ensemble.voting import VotingClassifier, VotingRegressor
from pyml.linear_model import LogisticRegression, Ridge
from pyml.multiclass import OneVsOneClassifier, OneVsRestClassifier
from pyml.naive_bayes import GaussianNB
from pyml.neighbors import KNeighborsClassifier
from pyml.svm import SVC
from pyml.tree import DecisionTreeClassifier, DecisionTreeRegressor
from tests.specimens import WEIGHT_CHECKS, Specimen

FOLDS = "Repeated rows fall into different folds."
DRAWS = "Repeating rows changes which ones are drawn."
RESAMPLED = {
    "weights_differ": DRAWS,
    "exempt": dict.fromkeys(WEIGHT_CHECKS, DRAWS),
}
LOGISTIC = LogisticRegression(tol=1e-10)
CLASSIFIERS = [("logistic", LOGISTIC), ("bayes", GaussianNB()), ("tree", DecisionTreeClassifier())]
REGRESSORS = [("ridge", Ridge()), ("tree", DecisionTreeRegressor(max_depth=3))]

SPECIMENS = [
    Specimen(OneVsOneClassifier(LOGISTIC), shortcut=True),
    Specimen(OneVsOneClassifier(DecisionTreeClassifier(max_depth=2)), shortcut=True),
    Specimen(OneVsRestClassifier(LOGISTIC), shortcut=True),
    Specimen(OneVsRestClassifier(SVC(tol=1e-9)), shortcut=True),
    Specimen(CalibratedClassifierCV(SVC(tol=1e-9), cv=2), shortcut=True, weights_differ=FOLDS),
    Specimen(
        CalibratedClassifierCV(GaussianNB(), method="isotonic", ensemble=False),
        shortcut=True,
        weights_differ=FOLDS,
    ),
    Specimen(BaggingClassifier(n_estimators=4, random_state=0), shortcut=True, **RESAMPLED),
    Specimen(
        BaggingClassifier(KNeighborsClassifier(1), 4, max_features=0.7, random_state=0),
        shortcut=True,
        **RESAMPLED,
    ),
    Specimen(BaggingRegressor(n_estimators=4, random_state=0), shortcut=True, **RESAMPLED),
    Specimen(
        BaggingRegressor(Ridge(), 4, bootstrap_features=True, random_state=0),
        shortcut=True,
        **RESAMPLED,
    ),
    Specimen(VotingClassifier(CLASSIFIERS), shortcut=True),
    Specimen(VotingClassifier(CLASSIFIERS[:2], voting="soft", weights=[2, 1]), shortcut=True),
    Specimen(VotingRegressor(REGRESSORS), shortcut=True),
    Specimen(
        StackingClassifier(CLASSIFIERS[1:], LOGISTIC, cv=2), shortcut=True, weights_differ=FOLDS
    ),
    Specimen(
        StackingRegressor(REGRESSORS, cv=2, passthrough=True), shortcut=True, weights_differ=FOLDS
    ),
]
