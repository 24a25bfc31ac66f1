"""Coefficients and rules, read as a user would, give the model's own answers."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml.lab.workbench import Workbench
from tests.lab.scenes import SINE, scene, table_scene
from tests.lab.views.opening import columns_of, figure_of, reply_of


def terms_of(data, names):
    """Each named term's value in every row."""
    columns = {"Intercept": np.ones(len(data.X))}
    for each, values in zip(data.fields, data.X.T, strict=True):
        columns[each.name + " (per year)" * (each.kind == "date")] = values
        for code, label in enumerate(each.labels):
            columns[f"{each.name} = {label}"] = values == code
    return np.array([columns[name] for name in names], float).T


@pytest.mark.parametrize(
    ("table", "model", "params"),
    [
        ("house_prices", "LinearRegression", {}),
        ("house_prices", "Lasso", {}),
        ("house_prices", "SVR", {"kernel": "linear"}),
        ("breast_cancer", "LogisticRegression", {"threshold": 0.3}),
        ("patients", "LogisticRegression", {}),
        ("patients", "LinearDiscriminantAnalysis", {}),
        ("breast_cancer", "SVC", {"kernel": "linear"}),
    ],
)
def test_weights_times_the_files_values_give_the_models_score(table, model, params):
    bench, chosen = table_scene(table, model, **params)
    fit = bench.fit(chosen)
    listed = columns_of(figure_of("coefficients", chosen, bench)["panels"][0])
    known = [row for row, name in enumerate(listed["Term"]) if not name.endswith("= missing")]
    whole = ~np.isnan(fit.data.X).any(axis=1)
    terms = terms_of(fit.data, [listed["Term"][row] for row in known])[whole]
    score = fit.model.decision_function if fit.data.classify else fit.model.predict
    weights = np.array(listed["Weight"])[known]
    first = score(fit.data.X[whole]).reshape(len(terms), -1)[:, 0]
    assert_allclose(terms @ weights, first, rtol=1e-7, atol=1e-7)


@pytest.mark.parametrize("scale", [False, True])
def test_a_polynomial_is_multiplied_out(scale):
    X = np.random.default_rng(0).normal(5, 2, size=(40, 2))
    y = 3 - X[:, 0] + 2 * X[:, 0] * X[:, 1] + 0.5 * X[:, 1] ** 2
    data = {"X": X.tolist(), "y": y.tolist()}
    chosen = scene(data, "LinearRegression", "regression", features="polynomial", degree=2)
    listed = columns_of(figure_of("coefficients", chosen | {"scale": scale})["panels"][0])
    assert listed["Term"] == ["Intercept", "x1", "x2", "x1^2", "x1 x2", "x2^2"]
    assert_allclose(listed["Weight"], [3, -1, 0, 0, 2, 0.5], atol=1e-8)


def test_splines_have_a_weight_for_each_bump():
    chosen = scene(SINE, "Ridge", "regression", features="spline", n_knots=4)
    listed = columns_of(figure_of("coefficients", chosen)["panels"][0])
    assert listed["Term"][-1] == "x, bump 5"
    assert_allclose(listed["Weight"][1:], Workbench().fit(chosen).core.coef_)


@pytest.mark.parametrize(
    ("strategy", "score"),
    [("ovo", "“setosa” against “virginica”"), ("ovr", "“setosa”")],
)
def test_a_machines_score_favours_the_class_that_is_named_first(strategy, score):
    bench, chosen = table_scene("iris", "SVC", kernel="linear", multi_class=strategy)
    figure, data = figure_of("coefficients", chosen, bench, score=score), bench.dataset(chosen)
    listed = columns_of(figure["panels"][0])
    scores = terms_of(data, listed["Term"]) @ listed["Weight"]
    assert figure["options"] == {"score": score}
    assert scores[data.y == "setosa"].min() > 0 > scores[data.y == "virginica"].max()


def test_the_most_telling_words_lean_the_right_way():
    bench, chosen = table_scene("messages", "LogisticRegression")
    _, raising, lowering = map(columns_of, figure_of("coefficients", chosen, bench)["panels"])
    fit = bench.fit(chosen)
    texts = [[" ".join(side["Word"][:3])] for side in (raising, lowering)]
    assert fit.model.predict(fit.data.encode(texts)).tolist() == ["spam", "not spam"]


def test_a_curved_kernel_has_no_coefficients():
    assert "linear kernel" in reply_of("coefficients", scene(name="SVC"))["refusal"]


def meets(row, condition):
    if match := re.fullmatch(r"(\w+) is \(?(.*?)\)?", condition):
        return row[match[1]] in match[2].split(" or ")
    if match := re.fullmatch(r"(\w+) > (\S+)", condition):
        low, name, high = match[2], match[1], None
    else:
        low, name, high = re.fullmatch(r"(?:(\S+) < )?(\w+) ≤ (\S+)", condition).groups()
    read = type(row[name])  # dates compare as text
    return (low is None or row[name] > read(low)) and (high is None or row[name] <= read(high))


@pytest.mark.parametrize("model", ["DecisionTreeClassifier", "DecisionTreeRegressor"])
def test_every_training_row_meets_one_rule_which_gives_its_prediction(model):
    rng, rows = np.random.default_rng(0), []
    for _ in range(120):
        size, colour = (
            1000 + round(rng.random(), 4),
            str(rng.choice(["red", "tan", "blue", "grey"])),
        )
        day = str(np.datetime64("2020-01-01") + np.timedelta64(rng.integers(90), "D"))
        level = (size > 1000.5) + (colour in ("red", "tan")) + (day > "2020-02-10") + rng.random()
        target = ["no", "yes"][level > 2] if "Class" in model else round(level, 3)
        rows.append({"size": size, "colour": colour, "day": day, "target": target})
    cells = [list(rows[0]), *(list(row.values()) for row in rows)]
    bench, chosen = table_scene(cells, model, target="target", max_depth=5)
    conditions, outcomes, *_ = columns_of(figure_of("rules", chosen, bench)["panels"][0]).values()
    assert all(name in " ".join(conditions) for name in ("size", "colour is", "2020-0"))
    fit = bench.fit(chosen)
    for row in fit.data.train.nonzero()[0]:
        met = [all(meets(rows[row], part) for part in rule.split(" and ")) for rule in conditions]
        assert sum(met) == 1
        assert outcomes[met.index(True)] == fit.predictions[row]
