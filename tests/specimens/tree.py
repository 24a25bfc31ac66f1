from pyml.tree import DecisionTreeClassifier, DecisionTreeRegressor
from tests.specimens import Specimen

SPECIMENS = [
    Specimen(DecisionTreeClassifier(), shortcut=True, unit_free=True),
    Specimen(DecisionTreeClassifier(criterion="entropy", max_leaf_nodes=6), shortcut=True),
    Specimen(DecisionTreeRegressor(), shortcut=True, unit_free=True),
    Specimen(DecisionTreeRegressor(ccp_alpha=0.01, max_surrogates=0), shortcut=True),
]
