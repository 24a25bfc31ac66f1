from pyml.neighbors import KNeighborsClassifier, KNeighborsRegressor
from tests.specimens import Specimen

SPECIMENS = [
    Specimen(KNeighborsClassifier(), shortcut=True),
    Specimen(KNeighborsClassifier(4, weights="distance", p=1, algorithm="kd_tree"), shortcut=True),
    Specimen(KNeighborsClassifier("cv", metric="chebyshev"), shortcut=True),
    Specimen(KNeighborsClassifier(algorithm="lsh", random_state=0)),
    Specimen(KNeighborsRegressor(), shortcut=True),
    Specimen(
        KNeighborsRegressor("sqrt", weights="distance", p=3, algorithm="ball_tree", leaf_size=5),
        shortcut=True,
    ),
]
