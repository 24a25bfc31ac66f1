"""How far a regression's predictions fall from the truth."""

from pyml.lab.views import Axis, Chart, Column, Context, Figure, Line, Points, Rule, Table, view
from pyml.lab.views.judging import baseline_guesses, judge
from pyml.metrics import mean_absolute_error, r2_score, root_mean_squared_error


@view(
    "prediction-errors",
    "Prediction errors",
    tab="evaluate",
    task="regression",
    order=10,
    slow="without test rows",
)
def prediction_errors(context: Context) -> Figure:
    judged, target = judge(context), context.data.target
    truth, predicted, guessed = judged.truth, judged.answers, baseline_guesses(context.data)
    ends = min(truth.min(), predicted.min()), max(truth.max(), predicted.max())
    against = Chart(
        Axis(f"Actual {target}"),
        Axis(f"Predicted {target}"),
        [
            Line(ends, ends, 1, color="baseline", dashed=True),
            Points(truth, predicted, rows=judged.rows),
        ],
        title="Predicted against actual",
    )
    residuals = Chart(
        Axis(f"Predicted {target}"),
        Axis("Actual − predicted"),
        [
            Rule(y=0, color="baseline", dashed=True),
            Points(predicted, truth - predicted, rows=judged.rows),
        ],
        title="Residuals",
    )
    scores = {"RMSE": root_mean_squared_error, "MAE": mean_absolute_error}
    if len(truth) > 1:
        scores["R²"] = r2_score
    columns = [
        Column("Score", list(scores), "text"),
        Column("Model", [score(truth, predicted) for score in scores.values()]),
        Column("Baseline", [score(truth, guessed) for score in scores.values()]),
    ]
    return Figure(
        "Good residuals scatter evenly about zero. A bend is a pattern that the model missed.",
        [against, residuals, Table(columns, title="Overall", weight=0.75)],
        note=f"{judged.note} RMSE (the root of the mean squared miss) and MAE (the mean miss) "
        f"are in the units of “{target}”. "
        "The baseline always says the mean.",
    )
