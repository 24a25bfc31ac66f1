from pyml.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from pyml.naive_bayes import GaussianNB
from tests.specimens import Specimen

SPECIMENS = [
    Specimen(GaussianNB(), shortcut=True, unit_free=True),
    Specimen(LinearDiscriminantAnalysis(), shortcut=True, unit_free=True),
    Specimen(LinearDiscriminantAnalysis(shrinkage="auto"), shortcut=True, unit_free=True),
    Specimen(QuadraticDiscriminantAnalysis(), shortcut=True, unit_free=True),
    Specimen(QuadraticDiscriminantAnalysis(shrinkage=0.2, reg_param=0.1), shortcut=True),
]
