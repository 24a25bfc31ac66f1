import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import datasets
from sklearn import neighbors as theirs
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from pyml import neighbors as ours

METRICS = [{}, {"metric": "manhattan"}, {"metric": "chebyshev"}, {"p": 3}, {"p": 1.5}]


@pytest.mark.parametrize("algorithm", ["brute", "kd_tree", "ball_tree"])
@pytest.mark.parametrize("weights", ["uniform", "distance", lambda d: np.exp(-d)])
@pytest.mark.parametrize("metric", METRICS)
def test_votes_and_averages_match(algorithm, weights, metric):
    rng = np.random.default_rng(0)
    X, queries, y = rng.normal(size=(300, 4)), rng.normal(size=(80, 4)), rng.integers(4, size=300)
    settings = {"n_neighbors": 8, "algorithm": algorithm, "weights": weights, **metric}
    a, b = (m.KNeighborsClassifier(**settings).fit(X, y) for m in (ours, theirs))
    assert_allclose(a.predict_proba(queries), b.predict_proba(queries))
    assert_array_equal(a.predict(queries), b.predict(queries))
    assert_allclose(a.kneighbors(), b.kneighbors())
    assert a.effective_metric_ == b.effective_metric_
    a, b = (m.KNeighborsRegressor(**settings).fit(X, y) for m in (ours, theirs))
    assert_allclose(a.predict(queries), b.predict(queries))


@pytest.mark.parametrize("name", ["KDTree", "BallTree"])
def test_trees_answer_in_the_same_form(name):
    X = np.random.default_rng(0).normal(size=(500, 3))
    a, b = (getattr(m, name)(X, 10, "manhattan") for m in (ours, theirs))
    assert_allclose(a.query(X[:9], 4), b.query(X[:9], 4))
    found, expected = (t.query_radius(X[:9], 0.9, True, sort_results=True) for t in (a, b))
    for mine, other in zip(found, expected, strict=True):
        assert_allclose(np.concatenate(mine), np.concatenate(other))


@pytest.mark.filterwarnings("ignore::pyml.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("size", [None, 2])
@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer"])
def test_the_learned_metric_scores_as_well_on_held_out_rows(name, size):
    X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    scores = []
    for m in (ours, theirs):
        steps = StandardScaler(), m.NeighborhoodComponentsAnalysis(size), m.KNeighborsClassifier()
        scores.append(cross_val_score(make_pipeline(*steps), X, y, cv=3).mean())
    assert scores[0] == pytest.approx(scores[1], abs=0.03)
