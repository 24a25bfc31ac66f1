from pyml.base import Transformer
from pyml.neighbors import (
    KNeighborsClassifier,
    KNeighborsRegressor,
    NearestNeighbors,
    NeighborhoodComponentsAnalysis,
)
from tests.specimens import Specimen


class NeighborDistances(NearestNeighbors, Transformer):
    """NearestNeighbors neither predicts nor transforms, so this gives the suites its answers."""

    def transform(self, X):
        return self.kneighbors(X)[0]


class SearchSpecimen(Specimen):
    def fresh(self):
        return NeighborDistances(**self.model.get_params())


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
    Specimen(NeighborhoodComponentsAnalysis()),
    Specimen(NeighborhoodComponentsAnalysis(1)),
    SearchSpecimen(NearestNeighbors()),
]
