import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics as theirs
from sklearn.linear_model import LinearRegression, LogisticRegression

from pyml import metrics as ours

AVERAGED = [
    (name, {"average": average, "zero_division": 0, "labels": labels})
    for name in ("precision_score", "recall_score", "f1_score")
    for average in (None, "micro", "macro", "weighted")
    for labels in (None, [2, 7, 0])
]
CASES = {
    "classes": [
        *AVERAGED,
        ("accuracy_score", {"normalize": False}),
        ("zero_one_loss", {}),
        ("balanced_accuracy_score", {"adjusted": True}),
        ("precision_recall_fscore_support", {"beta": 0.5}),
        *(("confusion_matrix", {"normalize": how}) for how in (None, "true", "pred", "all")),
    ],
    "two classes": [("f1_score", {}), ("fbeta_score", {"beta": 2, "pos_label": 0})],
    "scores": [
        ("roc_curve", {}),
        ("roc_curve", {"drop_intermediate": False, "pos_label": 0}),
        ("precision_recall_curve", {}),
        ("roc_auc_score", {}),
        ("average_precision_score", {}),
        ("log_loss", {}),
        ("brier_score_loss", {"pos_label": 0}),
    ],
    "probabilities": [
        ("log_loss", {"normalize": False}),
        ("brier_score_loss", {}),
        *(
            (name, {"average": average} | options)
            for average in (None, "micro", "macro", "weighted")
            for name, options in (
                ("roc_auc_score", {"multi_class": "ovr"}),
                ("average_precision_score", {}),
            )
        ),
    ],
    "numbers": [
        ("r2_score", {}),
        ("mean_squared_error", {}),
        ("root_mean_squared_error", {}),
        ("mean_absolute_error", {}),
        ("mean_pinball_loss", {"alpha": 0.8}),
    ],
}


def draw(kind, rng):
    return {
        "classes": rng.integers(0, 4, (2, 80)),
        "two classes": rng.integers(0, 2, (2, 80)),
        "scores": (rng.integers(0, 2, 80), rng.integers(0, 41, 80) / 40),
        "probabilities": (rng.integers(0, 3, 80), rng.dirichlet([1, 1, 1], 80)),
        "numbers": rng.normal(size=(2, 80)),
    }[kind]


@pytest.mark.parametrize(
    ("kind", "name", "options"), [(kind, *case) for kind in CASES for case in CASES[kind]]
)
def test_metrics_match_scikit_learn_with_and_without_weights(kind, name, options):
    rng = np.random.default_rng(0)
    for weights in (None, rng.integers(0, 4, 80) / 2):
        pair = draw(kind, rng)
        mine, other = (
            getattr(m, name)(*pair, sample_weight=weights, **options) for m in (ours, theirs)
        )
        for a, b in zip(mine, other, strict=True) if isinstance(other, tuple) else [(mine, other)]:
            assert_allclose(a, b, atol=1e-12)


@pytest.mark.parametrize("options", [{}, {"labels": [3, 1], "target_names": ["x", "y"]}])
def test_the_report_matches_scikit_learn(options):
    pair = draw("classes", np.random.default_rng(0))
    mine, other = (m.classification_report(*pair, digits=3, **options) for m in (ours, theirs))
    assert mine == other
    mine, other = (
        m.classification_report(*pair, output_dict=True, **options) for m in (ours, theirs)
    )
    assert mine == {name: pytest.approx(row) for name, row in other.items()}


@pytest.mark.parametrize("name", ours.get_scorer_names())
def test_each_named_scorer_matches_scikit_learn(name):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(90, 2))
    y = X[:, 0] + rng.normal(size=90)
    if name == "r2" or name.endswith("error"):
        model = LinearRegression().fit(X, y)
    else:
        several = any(word in name for word in ("cro", "weighted", "_ov", "log", "accuracy"))
        y = np.digitize(y, [-0.5, 1] if several else [0])
        model = LogisticRegression().fit(X, y)
    assert ours.get_scorer(name)(model, X, y) == pytest.approx(theirs.get_scorer(name)(model, X, y))
