"""Every estimator against scikit-learn's conformance checks, and with pandas."""

import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.sparse import csr_array
from sklearn.utils.estimator_checks import check_estimator

from tests.specimens import answers, for_each

pytestmark = pytest.mark.filterwarnings("always::pyml.exceptions.PymlWarning")


@for_each()
@pytest.mark.filterwarnings("ignore:Estimator .* does not inherit from")
def test_scikit_learns_checks_pass(specimen):
    results = check_estimator(
        specimen.fresh(), expected_failed_checks=specimen.exempt, on_fail=None, on_skip=None
    )
    failed = {r["check_name"]: repr(r["exception"]) for r in results if r["status"] == "failed"}
    assert failed == {}
    assert any(r["status"] == "passed" for r in results)


@for_each()
def test_data_frames_give_the_same_answers_and_keep_their_columns(specimen):
    X, y = specimen.data()
    frame = pd.DataFrame(X, columns=["a", "b", "c"], index=range(len(X), 0, -1))
    model = specimen.fresh().fit(frame, pd.Series(y, index=frame.index))
    assert_allclose(answers(model, frame), answers(specimen.fresh().fit(X, y), X), atol=1e-6)
    assert list(model.feature_names_in_) == ["a", "b", "c"]
    with pytest.raises(ValueError, match="columns"):
        answers(model, frame[["b", "a", "c"]])


@for_each(lambda specimen: not specimen.model._allows_sparse)
def test_a_model_for_dense_tables_fills_in_a_small_scipy_matrix(specimen):
    X, y = specimen.data()
    model = specimen.fresh().fit(csr_array(X), y)
    assert_allclose(answers(model, csr_array(X)), answers(specimen.fresh().fit(X, y), X), atol=1e-6)
