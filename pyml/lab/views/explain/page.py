"""The Explain tab."""

from dataclasses import replace
from typing import Any

import numpy as np

from pyml.lab.catalogue.entries import menu, slider, switch
from pyml.lab.planes import Slice, focused_row
from pyml.lab.views import (
    Column,
    Context,
    Figure,
    Formula,
    Overlay,
    Panel,
    Table,
    pick,
    view,
)
from pyml.lab.views.explain.case import Case
from pyml.lab.views.explain.models import prediction, work_out
from pyml.lab.views.explain.working import Sum, Working
from pyml.lab.views.spelling import spell

FEWEST_TERMS = 4
TERM_COUNTS = [FEWEST_TERMS, 10, 20, 50]
TERMS = slider("terms", "Terms shown", TERM_COUNTS, "")
_OTHER_PLACE = "Click the stage with the Select tool to explain another place."
_OTHER_ROW = "To explain another row, choose it in Table, or click it with the Select tool."


@view("explain", "Explain", tab="explain")
def explain(
    context: Context, part: str | None = None, terms: int = FEWEST_TERMS, chart: bool = False
) -> Figure:
    fit, data = context.fit, context.data
    # The middle of a table's slice may be like no real row.
    focus = context.focus or ({"row": int(data.train.argmax())} if data.is_table else {})
    row = fit.complete(focused_row(context.scene | {"focus": focus}, data, context.window))
    case = Case(fit, row, context.plane, context.window, part)
    working = work_out(case)

    titles = [each.title for each in working.parts]
    part, terms = pick(part, titles, working.main), pick(terms, TERM_COUNTS)
    shown = working.parts[titles.index(part)]
    controls = [menu("part", "Sum", {title: title for title in titles}, "")] * (len(titles) > 1)
    controls += [TERMS] * (isinstance(shown, Sum) and len(shown.amounts) > FEWEST_TERMS + 1)

    # There is room for a chart or the classes' table. With two classes, the formula says it all.
    either = working.chart is not None and case.classes is not None and len(case.classes) > 2
    controls += [switch("chart", "Show a chart", "")] * either
    panels: list[Panel] = [replace(shown.table(terms), weight=2)]
    if working.lines:
        width = 1.35 if len(working.lines) > 2 else 1
        panels.append(Formula(working.lines, title="Worked out", weight=width))
    if working.chart and (chart is True or not either):
        panels.append(working.chart)
    elif case.classes is not None:
        panels.append(_outcome(working, case))
    hint = "" if context.focus else _OTHER_ROW if data.is_table else _OTHER_PLACE
    return Figure(
        f"{_where(case, focus)}, the model predicts {_verdict(working, case)}. {working.idea}",
        panels,
        note=" ".join(filter(None, [working.note, _preparation(case), hint])),
        controls=controls,
        options={"part": part, "terms": terms},
        overlay=Overlay([*working.marks, case.marker()]),
    )


def _verdict(working: Working, case: Case) -> str:
    data, predicted = case.fit.data, prediction(working, case)
    answer = f"“{predicted}”" if data.classify else spell(predicted)
    tied = data.classify and working.choice is None
    if tied and np.count_nonzero(working.result >= working.result.max() - 1e-12) > 1:
        answer += ", since a tie goes to the first class"
    return answer


def _where(case: Case, focus: dict[str, Any]) -> str:
    data, row = case.fit.data, focus.get("row", 0)
    # Where a place amounts to no row, as with texts, a row of the table is explained instead.
    if data.is_table and np.array_equal(data.X[row : row + 1], case.row, equal_nan=True):
        return f"For row {row + 1:,}"
    if not isinstance(case.plane, Slice):
        return "At the marked place"
    cells = {data.features[column]: case.cell(column) for column in case.plane.columns}
    return "At " + " and ".join(
        f"{name} = {cell if isinstance(cell, str) else spell(cell)}" for name, cell in cells.items()
    )


def _preparation(case: Case) -> str:
    """What happened to this row on its way from the file to the model."""
    steps = " ".join(case.fit.recipe.preparation.sentences)
    gappy = np.isnan(case.row[:, case.fit.data.columns("number", "date")]).any()
    notes = {
        "Its missing numbers are filled with the mean.": gappy and "filled" in steps,
        "Numbers are standardised first.": "standardised" in steps,
    }
    return " ".join(note for note, applies in notes.items() if applies)


def _outcome(working: Working, case: Case) -> Table:
    is_share = working.meaning == "Probability"
    bars = is_share and not working.steps
    columns = [
        Column("Class", case.labels, "class"),
        *(Column(name, values) for name, values in working.steps.items()),
        Column(working.meaning, working.result, "percent" if is_share else "number", bars=bars),
    ]
    chosen = case.labels.index(str(prediction(working, case)))
    return Table(
        columns, strong=[chosen], title="The answer", weight=0.1 + 0.35 * (len(columns) + bars)
    )
