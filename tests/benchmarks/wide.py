"""The rest of the library beside scikit-learn, natively, on a small table and a large one."""

from importlib import import_module

import numpy as np
from sklearn.metrics import r2_score

from tests.benchmarks import samples
from tests.benchmarks.cases import MEMBERS, spec
from tests.benchmarks.job import build
from tests.benchmarks.native import PACKAGES, milliseconds
from tests.benchmarks.report import figure, mean_speed_up, speed_up

COLUMNS = [
    "Work",
    "200 × 5, scikit-learn (ms)",
    "pyml (ms)",
    "Speed-up",
    "Rows × 20",
    "scikit-learn (ms)",
    "pyml (ms)",
    "Speed-up",
    "Training score, scikit-learn",
    "pyml",
]
ROWS = 20_000
LOGISTIC, RIDGE = spec("linear_model.LogisticRegression"), spec("linear_model.Ridge")
REGRESSORS = [["tree", spec("tree.DecisionTreeRegressor")], ["linear", RIDGE]]
SCALED = spec(
    "pipeline.Pipeline", steps=[["scale", spec("preprocessing.StandardScaler")], ["fit", LOGISTIC]]
)


def estimator(name, sample=samples.classes, rows=ROWS, note="", **params):
    """Fit, then predict or transform the same rows."""

    def work(package, X, y):
        model = build(package, spec(name, **params))
        if hasattr(type(model), "predict"):  # a stack of scikit-learn's has it only once fitted
            return model.fit(X, y).predict(X)
        return model.fit_transform(X, y)

    return f"{name.split('.')[-1]}{note and ', '}{note}", work, sample, rows


def function(name, call, sample=samples.classes, rows=ROWS):
    """`call` gets the function, a logistic regression of the same package, X and y."""
    module, short = name.split(".")

    def work(package, X, y):
        return call(
            getattr(import_module(f"{package}.{module}"), short), build(package, SCALED), X, y
        )

    return short, work, sample, rows


def metric(name, guess):
    return function(f"metrics.{name}", lambda f, _, X, y: f(y, guess(X[:, 0])), rows=200_000)


def regressor(name, **options):
    return estimator(name, samples.amounts, **options)


def _labels(column):
    return (column > 0).astype(int)


def _chances(column):
    return 1 / (1 + np.exp(-column))


WORK = [
    regressor("linear_model.LinearRegression"),
    regressor("linear_model.Ridge"),
    regressor("linear_model.Lasso", alpha=0.01),
    regressor("linear_model.ElasticNet", alpha=0.01),
    regressor("linear_model.SGDRegressor"),
    estimator("linear_model.SGDClassifier"),
    estimator("linear_model.LogisticRegression", samples.five_classes, note="five classes"),
    estimator("linear_model.LogisticRegression", note="L1", l1_ratio=1, solver="liblinear"),
    estimator("naive_bayes.BernoulliNB"),
    estimator("naive_bayes.MultinomialNB", samples.counts),
    estimator("naive_bayes.CategoricalNB", samples.counts),
    regressor("tree.DecisionTreeRegressor"),
    estimator("tree.DecisionTreeClassifier", samples.five_classes, note="five classes"),
    estimator("tree.DecisionTreeClassifier", note="entropy", criterion="entropy"),
    estimator("tree.DecisionTreeClassifier", samples.gaps, note="missing values"),
    estimator("tree.DecisionTreeClassifier", note="pruned", ccp_alpha=0.001),
    regressor("ensemble.RandomForestRegressor", rows=3000, max_features=1 / 3),
    estimator("ensemble.RandomForestClassifier", samples.gaps, 3000, "missing values"),
    regressor("ensemble.GradientBoostingRegressor", rows=5000),
    regressor("ensemble.HistGradientBoostingRegressor", rows=5000),
    estimator("ensemble.HistGradientBoostingClassifier", samples.gaps, 5000, "missing values"),
    estimator("ensemble.BaggingClassifier", rows=5000),
    regressor("ensemble.BaggingRegressor", rows=5000),
    estimator("ensemble.VotingClassifier", rows=5000, estimators=MEMBERS),
    regressor("ensemble.VotingRegressor", rows=5000, estimators=REGRESSORS),
    estimator("ensemble.StackingClassifier", rows=5000, estimators=MEMBERS),
    regressor("ensemble.StackingRegressor", rows=5000, estimators=REGRESSORS),
    estimator("svm.SVC", rows=3000, note="linear", kernel="linear"),
    estimator("svm.SVC", samples.five_classes, 3000, "five classes"),
    regressor("svm.SVR", rows=3000),
    regressor("neighbors.KNeighborsRegressor", rows=5000),
    estimator("neighbors.KNeighborsClassifier", rows=5000, note="Manhattan", p=1),
    estimator("neighbors.NeighborhoodComponentsAnalysis", rows=1000),
    estimator("neural_network.MLPClassifier", rows=2000),
    regressor("neural_network.MLPRegressor", rows=2000),
    estimator("multiclass.OneVsRestClassifier", samples.five_classes, estimator=LOGISTIC),
    estimator("multiclass.OneVsOneClassifier", samples.five_classes, estimator=LOGISTIC),
    estimator("calibration.CalibratedClassifierCV", estimator=LOGISTIC),
    estimator(
        "calibration.CalibratedClassifierCV", note="isotonic", estimator=LOGISTIC, method="isotonic"
    ),
    estimator("dummy.DummyClassifier"),
    regressor("dummy.DummyRegressor"),
    estimator("decomposition.PCA", n_components=2),
    estimator("impute.SimpleImputer", samples.gaps),
    estimator("impute.SimpleImputer", samples.gaps, note="median", strategy="median"),
    estimator("preprocessing.StandardScaler"),
    estimator("preprocessing.MinMaxScaler"),
    estimator("preprocessing.MaxAbsScaler"),
    estimator("preprocessing.RobustScaler"),
    estimator("preprocessing.PolynomialFeatures"),
    estimator("preprocessing.SplineTransformer"),
    estimator("preprocessing.OneHotEncoder", samples.words),
    estimator("preprocessing.OrdinalEncoder", samples.words),
    estimator("feature_extraction.text.CountVectorizer", samples.texts),
    estimator("feature_extraction.text.TfidfVectorizer", samples.texts),
    function("linear_model.lasso_path", lambda f, _, X, y: f(X, y), samples.amounts),
    function("model_selection.train_test_split", lambda f, _, X, y: f(X, y, stratify=y)),
    function("model_selection.cross_val_score", lambda f, model, X, y: f(model, X, y)),
    function("model_selection.cross_val_predict", lambda f, model, X, y: f(model, X, y)),
    function("model_selection.learning_curve", lambda f, model, X, y: f(model, X, y)),
    function(
        "model_selection.GridSearchCV",
        lambda f, model, X, y: f(model, {"fit__C": [0.1, 1, 10]}).fit(X, y),
    ),
    function("inspection.permutation_importance", lambda f, model, X, y: f(model.fit(X, y), X, y)),
    *(
        metric(name, _labels)
        for name in ("accuracy_score", "confusion_matrix", "classification_report")
    ),
    *(
        metric(name, _chances)
        for name in ("roc_auc_score", "average_precision_score", "log_loss", "r2_score")
    ),
]


def _run(work, package, X, y):
    """The milliseconds, and the score of the work's predictions if it makes any."""
    results = []
    ms = milliseconds(lambda: results.append(work(package, X, y)))
    if not (isinstance(result := results[0], np.ndarray) and result.shape == y.shape):
        return ms, np.nan
    return ms, r2_score(y, result) if y.dtype == float else np.mean(result == y)


def _compare(work, tables):
    """The two sides' median times, and their median scores."""
    runs = [[_run(work, package, *table) for table in tables] for package in PACKAGES]
    return np.median(runs, axis=1).T


def measure(words, runs):
    small, large = [], []
    for title, work, sample, rows in WORK:
        if not any(word in title.lower() for word in words):
            continue
        _compare(work, [sample(200, 5)])  # imports are not counted
        cells = [title]
        for ratios, shape in ((small, (200, 5)), (large, (rows, 20))):
            (theirs, ours), scores = _compare(work, [sample(*shape) for _ in range(runs)])
            ratios.append(theirs / ours)
            cells += [figure(theirs), figure(ours), speed_up(ratios[-1])]
        shown = [f"{score:.3f}" for score in scores if not np.isnan(score)]
        yield [*cells[:4], f"{rows:,}", *cells[4:], *shown]
    yield ["**Geometric mean**", "", "", mean_speed_up(small), "", "", "", mean_speed_up(large)]
