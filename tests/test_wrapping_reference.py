"""Wrappers hand X to their members as it came, whichever library the members are from."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from pyml import linear_model
from pyml.calibration import CalibratedClassifierCV
from pyml.ensemble.bagging import BaggingClassifier
from pyml.ensemble.stacking import StackingClassifier
from pyml.ensemble.voting import VotingClassifier
from pyml.grid import Grid, OnGrid
from pyml.multiclass import OneVsOneClassifier, OneVsRestClassifier
from pyml.sparse import SparseMatrix
from pyml.tree import DecisionTreeClassifier

Y = np.array(["ant", "bee", "cat"] * 15)
HOT = np.eye(3)[np.arange(45) % 3]
GAPS = np.where(HOT == 0, np.nan, HOT)
THEIRS = LogisticRegression()
INPUTS = {
    "missing": (make_pipeline(SimpleImputer(strategy="constant"), THEIRS), GAPS),
    "missing, for a tree": (DecisionTreeClassifier(), GAPS),
    "SciPy's sparse": (THEIRS, sparse.coo_array(HOT)),
    "pyml's sparse": (linear_model.LogisticRegression(), SparseMatrix.from_dense(HOT)),
    "text": (make_pipeline(CountVectorizer(), THEIRS), [f"one {label}" for label in Y]),
    "named columns": (
        make_pipeline(
            make_column_transformer((OneHotEncoder(handle_unknown="ignore"), ["kind"])), THEIRS
        ),
        pd.DataFrame({"size": 1.0, "kind": Y}, index=range(45, 0, -1)),
    ),
}

each_wrapper = pytest.mark.parametrize(
    "wrap",
    [
        OneVsOneClassifier,
        OneVsRestClassifier,
        CalibratedClassifierCV,
        lambda member: BaggingClassifier(member, 3, random_state=0),
        lambda member: VotingClassifier([("only", member)]),
        lambda member: StackingClassifier([("only", member)]),
    ],
)


@each_wrapper
@pytest.mark.parametrize("kind", INPUTS)
def test_input_that_the_member_takes_gets_through(wrap, kind):
    member, X = INPUTS[kind]
    assert_array_equal(wrap(member).fit(X, Y).predict(X), Y)


@each_wrapper
def test_scikit_learns_members_answer_on_a_grid(wrap):
    model = wrap(THEIRS).fit(HOT[:, :2] + np.random.default_rng(0).normal(0, 0.2, (45, 2)), Y)
    grid = Grid(np.linspace(-1, 2, 9), np.linspace(-1, 2, 7))
    assert_array_equal(OnGrid(model, grid).predict(), model.predict(grid.points()))
    if hasattr(model, "predict_proba"):
        assert_allclose(OnGrid(model, grid).predict_proba(), model.predict_proba(grid.points()))
