"""A linear model's weights, in the data's own units and names."""

import math
from itertools import combinations, product
from typing import Any

import numpy as np

from pyml.arrays import Matrix, Vector
from pyml.lab.catalogue.entries import menu
from pyml.lab.fitting import Fit
from pyml.lab.preparation import spell_term
from pyml.lab.views import Column, Context, Figure, Table, pick, view
from pyml.preprocessing import PolynomialFeatures, SplineTransformer, StandardScaler

MODELS = (
    *("LinearRegression", "Ridge", "Lasso", "ElasticNet"),
    *("LogisticRegression", "LinearDiscriminantAnalysis", "SVC", "SVR"),
)
MOST_TERMS = 300
MOST_WORDS = 20  # for each side


@view(
    "coefficients",
    "Coefficients",
    tab="inside",
    models=MODELS,
    when={"kernel": ["linear"]},
    order=10,
)
def coefficients(context: Context, score: str | None = None) -> Figure:
    fit = context.fit
    if context.params.get("kernel", "linear") != "linear":
        raise ValueError("Only the linear kernel has a weight for each column.")
    scores = _scores(fit)
    score = pick(score, list(scores))
    names, weights, intercept = in_own_units(fit, *scores[score])
    plain = fit.expansion is None
    is_word = np.array(
        [each.kind == "text" for each, _ in fit.terms] if plain else [False] * len(names)
    )

    shown = (~is_word).nonzero()[0][:MOST_TERMS]
    columns = [
        Column("Term", ["Intercept", *(names[term] for term in shown)], "text"),
        Column("Weight", [intercept, *weights[shown].tolist()]),
    ]
    if plain and len(shown):
        effects = weights[shown] * _typical_steps(fit)[shown]
        columns.append(Column("Typical effect", [None, *effects.tolist()], bars=True))
    tables = [Table(columns, title="Weights", faint=[0], weight=1.5 if len(shown) else 0.7)]
    if is_word.any():
        tables += [_words(fit, weights, is_word, sign) for sign in (1, -1)]

    subject = f"the predicted “{fit.data.target}”"
    if fit.data.classify:
        odds = len(fit.model.classes_) == 2 and not context.scene["model"]["name"].startswith("SV")
        subject = f"the {'log-odds of' if odds else 'score for'} {score}"
    return Figure(
        f"One more unit of a term adds its weight to {subject}, if the others stay the same.",
        tables,
        note=_note(fit, left_out=int((~is_word).sum()) - len(shown)),
        controls=[menu("score", "Score for", {s: s for s in scores}, "")] * (len(scores) > 1),
        options={"score": score},
    )


def in_own_units(fit: Fit, weights: Vector, intercept: float) -> tuple[list[str], Vector, float]:
    """The names, weights and intercept of one of the core's scores, with all scaling undone."""
    names = [spell_term(*term) + " (per year)" * (term[0].kind == "date") for term in fit.terms]
    mean, scale = _standardising(fit)
    expansion = fit.expansion
    if expansion is None:
        return names, weights / scale, intercept - float(weights @ (mean / scale))
    if isinstance(expansion, SplineTransformer):  # a bump's height has no unit
        bumps = range(1, len(weights) // len(names) + 1)
        return [f"{spell_term(*t)}, bump {b}" for t in fit.terms for b in bumps], weights, intercept
    before, _, after = fit.layers[0][-3:]
    intercept -= float(weights @ (after.mean_ / after.scale_))
    mean, scale = mean + scale * before.mean_, scale * before.scale_
    own = _multiplied_out(expansion.powers_, weights / after.scale_, mean, scale)
    names = expansion.get_feature_names_out(
        [f"[{spell_term(*t)}]" if t[1] else t[0].name for t in fit.terms]
    )
    return list(names), own[1:], intercept + float(own[0])


def _scores(fit: Fit) -> dict[str, tuple[Vector, float]]:
    """Each linear score that the model adds up, by what it favours."""
    core = fit.core
    names = [f"“{label}”" for label in fit.model.classes_.tolist()] if fit.data.classify else [""]
    if fit.data.classify and len(names) < 2:
        raise ValueError("With one class there is nothing to weigh. Add a second.")
    machines = getattr(core, "estimators_", [core])
    weights = np.vstack([machine.coef_ for machine in machines])
    intercepts = np.hstack([machine.intercept_ for machine in machines]).tolist()
    if len(names) == 2:
        names = [f"{names[1]} against {names[0]}"]
    elif type(core).__name__ == "SVC":
        names = [f"{first} against {second}" for first, second in combinations(names, 2)]
    return dict(zip(names, zip(weights, intercepts, strict=True), strict=True))


def _standardising(fit: Fit) -> tuple[Vector, Vector]:
    """What preparation subtracts from each term, and then divides it by."""
    mean, scale = np.zeros(len(fit.terms)), np.ones(len(fit.terms))
    transformer = fit.recipe.preparation.transformer
    numbers = getattr(transformer, "named_transformers_", {"numbers": transformer}).get("numbers")
    for _, step in getattr(numbers, "steps", []):
        if isinstance(step, StandardScaler):
            mean[: len(step.mean_)], scale[: len(step.mean_)] = step.mean_, step.scale_
    return mean, scale


def _multiplied_out(powers: Matrix, weights: Vector, mean: Vector, scale: Vector) -> Vector:
    """From weights on powers of (x − mean) / scale to the constant and those on powers of x."""
    terms = [tuple((int(c), int(row[c])) for c in row.nonzero()[0]) for row in powers]
    own = dict.fromkeys([(), *terms], 0.0)
    for term, weight in zip(terms, weights.tolist(), strict=True):
        for kept in product(*(range(power + 1) for _, power in term)):
            pairs = list(zip(term, kept, strict=True))
            share = math.prod(
                math.comb(power, k) * (-mean[c]) ** (power - k) / scale[c] ** power
                for (c, power), k in pairs
            )
            own[tuple((c, k) for (c, _), k in pairs if k)] += weight * share
    return np.array(list(own.values()))


def _typical_steps(fit: Fit) -> Vector:
    """A number's standard deviation, or 1 for a term that is there or not."""
    numbers = fit.data.columns("number", "date")
    X = fit.data.training[0][:, numbers]
    steps = np.ones(len(fit.terms))
    steps[: len(numbers)] = np.where(np.isnan(X), fit.data.typical[numbers], X).std(axis=0)
    return steps


def _words(fit: Fit, weights: Vector, is_word: Any, sign: int) -> Table:
    words = (is_word & (sign * weights > 0)).nonzero()[0]
    top = words[np.argsort(-sign * weights[words], kind="stable")[:MOST_WORDS]]
    one_text = len(fit.data.columns("text")) == 1
    names = [fit.terms[term][1] if one_text else spell_term(*fit.terms[term]) for term in top]
    columns = [Column("Word", names, "text"), Column("Weight", weights[top], bars=True)]
    return Table(columns, title=f"Words that {'raise' if sign > 0 else 'lower'} it most")


def _note(fit: Fit, left_out: int) -> str:
    data, expansion = fit.data, fit.expansion
    notes = {
        "Weights are in the data's own units.": True,
        "A typical effect is that of one standard deviation, or of being in the category.": (
            expansion is None and data.columns("number", "date", "category")
        ),
        "A category that is not listed has weight 0.": data.columns("category"),
        "A word's weight multiplies its tf-idf.": data.columns("text"),
        "Powers and products move together, so read no weight alone.": isinstance(
            expansion, PolynomialFeatures
        ),
        f"{left_out:,} more terms are not shown.": left_out,
    }
    return " ".join(note for note, applies in notes.items() if applies)
