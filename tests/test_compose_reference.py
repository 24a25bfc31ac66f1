from importlib import import_module

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pyml.compose import ColumnTransformer, make_column_transformer
from pyml.feature_extraction.text import CountVectorizer
from pyml.inspection import permutation_importance
from pyml.model_selection import cross_val_score
from pyml.pipeline import make_pipeline
from pyml.preprocessing import OneHotEncoder, StandardScaler
from pyml.svm import SVC

FRAME = pd.DataFrame(
    {"age": [20, 40], "kind": pd.Categorical(["b", "a"]), "note": ["red red", "big"], "y": [0, 1]},
    index=[9, 3],
)


def preparation(library):
    """The same script, with either library's imports."""
    compose, impute, pipeline, preprocessing = (
        import_module(f"{library}.{name}")
        for name in ("compose", "impute", "pipeline", "preprocessing")
    )
    numbers = pipeline.make_pipeline(
        impute.SimpleImputer(strategy="median"), preprocessing.StandardScaler()
    )
    kinds = pipeline.make_pipeline(
        impute.SimpleImputer(strategy="most_frequent"), preprocessing.OneHotEncoder()
    )
    return compose.ColumnTransformer(
        [
            ("numbers", numbers, compose.make_column_selector("Age|Fare", dtype_include="number")),
            ("kinds", kinds, ["Sex", "Embarked"]),
            ("codes", preprocessing.OneHotEncoder(drop="first"), ["Pclass"]),
            ("family", "passthrough", slice("SibSp", "Parch")),
        ]
    )


def test_titanic_is_prepared_and_scored_as_in_scikit_learn(reference_data):
    from sklearn import model_selection, pipeline, svm

    table = pd.read_csv(reference_data / "tables/titanic.csv")
    ours, theirs = preparation("pyml"), preparation("sklearn")
    assert_allclose(ours.fit_transform(table), theirs.fit_transform(table), atol=1e-12)
    assert list(ours.get_feature_names_out()) == list(theirs.get_feature_names_out())
    expected = model_selection.cross_val_score(
        pipeline.make_pipeline(theirs, svm.SVC()), table, table.Survived
    )
    scores = cross_val_score(make_pipeline(ours, SVC()), table, table.Survived)
    assert_allclose(scores, expected, atol=0.01)


def test_named_columns_may_move_and_unused_ones_may_go():
    model = make_column_transformer(
        (StandardScaler(), ["age"]), (OneHotEncoder(), ["kind"]), (CountVectorizer(), "note")
    ).fit(FRAME)
    assert model.transform(FRAME[["note", "kind", "age"]]).tolist() == [
        [-1, 0, 1, 0, 2],
        [1, 1, 0, 1, 0],
    ]
    assert model.get_feature_names_out()[-1] == "countvectorizer__red"
    with pytest.raises(ValueError, match="no columns called 'age'"):
        model.transform(FRAME.drop(columns="age"))


def test_names_that_would_clash_are_refused():
    parts = [("a", "passthrough", ["age"]), ("b", StandardScaler(), ["age"])]
    with pytest.raises(ValueError, match="called 'age'"):
        ColumnTransformer(parts, verbose_feature_names_out=False).fit(FRAME).get_feature_names_out()


def test_permutation_importance_shuffles_a_frames_columns_and_leaves_it_intact():
    frame = pd.concat([FRAME] * 100)
    before = frame.copy()
    model = make_pipeline(make_column_transformer((OneHotEncoder(), ["kind"])), SVC())
    result = permutation_importance(model.fit(frame, frame.y), frame, frame.y, random_state=0)
    assert_allclose(result.importances_mean, [0, 0.5, 0, 0], atol=0.05)
    assert np.count_nonzero(result.importances_mean) == 1
    pd.testing.assert_frame_equal(frame, before)
