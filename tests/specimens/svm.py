from pyml.svm import SVC, SVR
from tests.specimens import WEIGHT_CHECKS, Specimen

FOLDS = "Repeated rows fall into different folds."

# A tight tolerance, so that two routes to the same optimum can be compared digit for digit.
SPECIMENS = [
    Specimen(SVC(tol=1e-9), shortcut=True),
    Specimen(SVC(kernel="linear", tol=1e-9), shortcut=True),
    Specimen(SVC(kernel="poly", coef0=1.0, break_ties=True, tol=1e-9), shortcut=True),
    Specimen(
        SVC(probability=True, tol=1e-9),
        shortcut=True,
        weights_differ=FOLDS,
        exempt=dict.fromkeys(WEIGHT_CHECKS, FOLDS),
    ),
    Specimen(SVR(tol=1e-9), shortcut=True),
    Specimen(SVR(kernel="linear", tol=1e-9), shortcut=True),
    Specimen(SVR(kernel="poly", degree=2, coef0=1.0, tol=1e-9)),
]
