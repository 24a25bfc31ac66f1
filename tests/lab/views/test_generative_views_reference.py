"""The views of naive Bayes, LDA and QDA, against closed forms, SciPy and scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from pyml.lab.planes import plane_for
from pyml.lab.workbench import Workbench
from tests.lab.scenes import MOONS, scene, table_scene
from tests.lab.views.opening import columns_of, figure_of, marks_of

LDA, QDA = "LinearDiscriminantAnalysis", "QuadraticDiscriminantAnalysis"
X, Y = Workbench().dataset(scene()).training
CLASSES = [X[label == Y] for label in "AB"]
OWN = [np.cov(rows.T, ddof=0) for rows in CLASSES]
POOLED = sum(len(rows) * own for rows, own in zip(CLASSES, OWN, strict=True)) / (len(X) - 2)


def distances(shape, mean, covariance):
    offsets = np.column_stack([shape["x"], shape["y"]]) - mean
    return np.sqrt(np.vecdot(offsets @ np.linalg.inv(covariance), offsets))


@pytest.mark.parametrize(
    ("name", "covariance"),
    [(LDA, POOLED), (QDA, OWN[0]), ("GaussianNB", np.diag(OWN[0].diagonal()))],
)
def test_ellipses_lie_one_and_two_standard_deviations_out(name, covariance):
    outer, inner, *_ = marks_of(figure_of("ellipses", scene(MOONS, name))["overlay"], "shape")
    assert_allclose(distances(outer, CLASSES[0].mean(axis=0), covariance), 2, rtol=1e-6)
    assert_allclose(distances(inner, CLASSES[0].mean(axis=0), covariance), 1, rtol=1e-6)


def test_on_a_projection_an_ellipse_is_that_of_the_projected_rows():
    bench, chosen = table_scene("iris", QDA)
    chosen["axes"] = "pca"
    data = bench.dataset(chosen)
    rows, labels = data.training
    places = plane_for(chosen, data).places(rows[labels == min(labels)])
    _, inner, *_ = marks_of(figure_of("ellipses", chosen, bench)["overlay"], "shape")
    assert_allclose(distances(inner, places.mean(axis=1), np.cov(places, ddof=0)), 1, rtol=1e-6)


def test_a_marginal_is_the_normal_density_of_its_column():
    chart = figure_of("marginals", scene(MOONS, QDA))["panels"][1]
    curve, bars, values = marks_of(chart, "line")[0], marks_of(chart, "bars")[0], CLASSES[0][:, 1]
    assert_allclose(curve["y"], stats.norm.pdf(curve["x"], values.mean(), values.std()))
    assert bars["value"] @ bars["width"] == pytest.approx(1)


def test_a_categorys_chances_are_its_smoothed_shares():
    pairs = [("red", "a")] * 6 + [("blue", "a")] * 2 + [("blue", "b")] * 8
    bench, chosen = table_scene([("colour", "kind"), *pairs], "MixedNB", share=0, target="kind")
    chosen["data"]["features"] = ["colour"]
    (chart,) = figure_of("marginals", chosen, bench)["panels"]
    shares = dict(zip(chart["x"]["categories"], chart["marks"][0]["value"], strict=True))
    assert shares == pytest.approx({"red": 0.7, "blue": 0.3})
    ranking = columns_of(figure_of("telling", chosen, bench)["panels"][0])
    assert ranking["Evidence"] == ["colour = red"]
    assert ranking["Ratio"] == pytest.approx([7])


def test_beta_and_gamma_follow_the_formula():
    columns = columns_of(figure_of("discriminants", scene(MOONS, LDA))["panels"][1])
    for label, rows in zip("AB", CLASSES, strict=True):
        beta = np.linalg.solve(POOLED, rows.mean(axis=0))
        gamma = np.log(len(rows) / len(X)) - beta @ rows.mean(axis=0) / 2
        assert_allclose(columns[label], [gamma, *beta])


def test_new_points_spread_as_the_fit_does():
    (points,) = figure_of("samples", scene(MOONS, QDA), rows=1000)["overlay"]["marks"]
    drawn = np.array([points["x"], points["y"]])[:, points["classes"]["codes"] == 0]
    assert_allclose(drawn.mean(axis=1), CLASSES[0].mean(axis=0), atol=0.1)
    assert_allclose(np.cov(drawn), OWN[0], atol=0.1)


@pytest.mark.parametrize("name", ["MultinomialNB", "MixedNB"])
def test_the_most_telling_words_are_scikit_learns(name):
    bench, chosen = table_scene("messages", name)
    data = bench.dataset(chosen)
    counter = CountVectorizer()
    counts = counter.fit_transform(data.fields[0].decode(data.training[0][:, 0]))
    first, second = MultinomialNB().fit(counts, data.training[1]).feature_log_prob_
    columns = columns_of(figure_of("telling", chosen, bench)["panels"][1])
    ratios = np.exp(second - first)
    assert_allclose(columns["Ratio"], np.sort(ratios)[::-1][:30])
    words = [counter.vocabulary_[word.strip("“”")] for word in columns["Evidence"]]
    assert_allclose(columns["Ratio"], ratios[words])


def test_qda_starts_worse_and_ends_near_the_best_where_shapes_differ():
    data = {"generator": "unequal_covariances", "n": 100, "noise": 1, "seed": 0}
    chart = figure_of("generative-curves", scene(data, LDA))["panels"][0]
    _, lda, qda = (line["y"] for line in marks_of(chart, "line"))
    (best,) = marks_of(chart, "rule")[0]["y"]
    assert qda[-1] == pytest.approx(best, abs=0.01)
    assert qda[-1] < lda[-1] - 0.02
    assert qda[0] - qda[-1] > lda[0] - lda[-1]
