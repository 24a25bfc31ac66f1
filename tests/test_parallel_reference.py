"""pyml's estimators inside scikit-learn's tools: in other processes, and on a Dask cluster."""

import joblib
import pytest
from distributed import Client, LocalCluster
from numpy.testing import assert_allclose
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline

from pyml.base import is_classifier, is_regressor
from pyml.impute import SimpleImputer
from pyml.preprocessing import MinMaxScaler, StandardScaler
from tests.specimens import all_specimens

pytestmark = pytest.mark.filterwarnings("ignore::pyml.exceptions.PymlWarning")


def search(is_of_kind, n_jobs):
    """The scores of one specimen of every model of this kind, behind each of two scalers."""
    chosen = {
        type(specimen.model): specimen
        for specimen in reversed(all_specimens())
        if is_of_kind(specimen.model) and specimen.takes == "numbers"
    }
    assert len(chosen) > 5
    models = [specimen.fresh() for specimen in chosen.values()]
    X, y = next(iter(chosen.values())).data(classes=2)
    X[5, 1] = float("nan")
    steps = [("fill", SimpleImputer()), ("scale", StandardScaler()), ("model", models[0])]
    grid = {"scale": [StandardScaler(), MinMaxScaler()], "model": models}
    result = GridSearchCV(Pipeline(steps), grid, cv=2, n_jobs=n_jobs, error_score="raise").fit(X, y)
    assert result.score(X, y) > 0.7
    return result.cv_results_["mean_test_score"]


@pytest.fixture(scope="module", params=[is_classifier, is_regressor])
def serial(request):
    return request.param, search(request.param, n_jobs=1)


@pytest.fixture(scope="module")
def client():
    # Even with no dashboard the scheduler serves a status page, by default on a fixed port.
    no_dashboard = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(
            host="127.0.0.1", n_workers=2, threads_per_worker=1, scheduler_kwargs=no_dashboard
        ) as cluster,
        Client(cluster) as connected,
    ):
        yield connected


def test_two_processes_give_the_serial_scores(serial):
    kind, expected = serial
    assert_allclose(search(kind, n_jobs=2), expected, atol=1e-9)


def test_a_dask_cluster_gives_the_serial_scores(serial, client):
    def tasks_done():
        return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())

    kind, expected = serial
    before = tasks_done()
    with joblib.parallel_config(backend="dask"):
        scores = search(kind, n_jobs=2)
    assert_allclose(scores, expected, atol=1e-9)
    assert tasks_done() > before
