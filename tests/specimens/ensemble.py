from pyml.ensemble import RandomForestClassifier, RandomForestRegressor
from tests.specimens import Specimen

DRAWN = "A weight is a row's chance of being drawn, so the samples differ."
RANDOM = {
    "exempt": {"check_sample_weight_equivalence_on_dense_data": DRAWN},
    "weights_differ": DRAWN,
}

SPECIMENS = [
    Specimen(RandomForestClassifier(6, random_state=0), shortcut=True, unit_free=True, **RANDOM),
    Specimen(
        RandomForestClassifier(6, max_depth=2, bootstrap=False, random_state=0), shortcut=True
    ),
    Specimen(RandomForestRegressor(6, random_state=0), shortcut=True, unit_free=True, **RANDOM),
]
