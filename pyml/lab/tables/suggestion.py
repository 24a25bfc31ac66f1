"""What to predict from what, so that a table's first picture is a good one.

Features are judged each on its own, never by their relation to the target: a choice made with the
help of the test rows would flatter the test score.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from pyml.lab.tables.columns import Column
from pyml.lab.tables.kinds import FEW, is_serial
from pyml.lab.tables.spelling import listing, quote, words_of
from pyml.lab.tables.table import Table

# Names that people give to what is predicted, the surest first.
_TARGET_NAMES = (
    *("target", "label", "class", "outcome", "response", "species", "variety", "survived"),
    *("diagnosis", "churn", "default", "quality", "result", "price", "y"),
)
# Names of columns that describe how the rows were gathered, rather than the rows themselves.
_BOOKKEEPING = {"train", "test", "split", "fold", "set", "year", "zip", "zipcode", "code", "id"}
_IDENTIFIER = "an identifier"
_NEAR_UNIQUE = "labels that seldom repeat"


@dataclass(frozen=True)
class Suggestion:
    task: str
    target: str
    features: list[str]
    axes: list[str] | Literal["pca"]


def suggest(table: Table, task: str | None = None, target: str | None = None) -> Suggestion:
    """A task or target that is given is kept."""
    if task not in (None, "classification", "regression"):
        raise ValueError(f'task is {task!r} but must be "classification" or "regression".')
    usable = [column for column in table.columns if _flaw(column) in (None, _NEAR_UNIQUE)]
    chosen = _choose_target(table, task, usable) if target is None else table.column(target)
    task = task or _natural_task(chosen, table.rows)
    if objection := _objection(chosen, task):
        raise ValueError(objection)
    others = [column for column in usable if column is not chosen]
    features = [column for column in others if not _flaw(column)] or others
    if not features:
        raise ValueError(
            f"There is nothing to predict {quote(chosen.name)} from: the other columns are "
            "identifiers or have only one value. Choose another target."
        )
    count = 2 if task == "classification" or len(features) == 2 else 1
    axes = [column.name for column in _best_axes(features, table.rows, count)]
    return Suggestion(task, chosen.name, [column.name for column in features], axes or "pca")


def left_out(table: Table, target: str, features: Iterable[str]) -> list[str]:
    """A sentence on the identifiers that are not used, and one on the other columns."""
    used = {target, *features}
    unused: dict[str, list[str]] = {}
    for column in table.columns:
        if column.name not in used:
            unused.setdefault(_flaw(column) or "ignored", []).append(column.name)
    sentences = []
    if names := unused.pop(_IDENTIFIER, None):
        verb = "it only identifies" if len(names) == 1 else "they only identify"
        sentences.append(f"Left out: {listing(names)}, because {verb} the rows.")
    if unused:
        groups = "; ".join(f"{listing(names)} ({flaw})" for flaw, names in unused.items())
        sentences.append(f"{'Also left' if sentences else 'Left'} out: {groups}.")
    return sentences


def _flaw(column: Column) -> str | None:
    """Why a column would be of no use to a model."""
    if column.kind == "identifier":
        return _IDENTIFIER
    if column.missing == column.rows:
        return "no values"
    if not column.varies:
        return "only one value"
    if column.kind == "text" and not (column.chosen or column.in_sentences):
        return _NEAR_UNIQUE
    return None


def _natural_task(column: Column, rows: int) -> str:
    if column.numbers is None:
        return "classification"
    repeats = column.distinct <= max(2, min(FEW, (rows - column.missing) // 2))
    return "classification" if repeats and column.is_whole else "regression"


def _objection(column: Column, task: str) -> str | None:
    name = quote(column.name)
    if task == "regression" and column.numbers is None:
        return f"{name} does not hold numbers, which regression needs. Choose another target."
    if column.distinct < 2:
        return f"{name} has only one value, so there is nothing to predict. Choose another target."
    if task == "classification" and column.distinct > FEW:
        fix = "Choose another target" if column.numbers is None else "Use regression"
        return f"{name} has {column.distinct:,} different values, over {FEW} classes. {fix}."
    return None


def _choose_target(table: Table, task: str | None, usable: list[Column]) -> Column:
    """The column with a telling name, or else the one nearest the end that suits the task."""
    candidates = [
        column
        for column in reversed(table.columns)
        if column.kind in ("number", "category") and usable != [column]
    ]
    if _has_target_first(table, candidates):
        candidates.reverse()
    is_a_map = {"x", "y"} <= {column.name.casefold() for column in table.columns[:-1]}
    names = _TARGET_NAMES[:-1] if is_a_map else _TARGET_NAMES

    def preference(column: Column) -> tuple[bool, int, bool, bool]:
        words = words_of(column.name)
        rank = min((names.index(word) for word in words[-1:] if word in names), default=len(names))
        # A named target with a few ordered values, such as a grade, also suits regression.
        fits = task is None or task == _natural_task(column, table.rows)
        fits = fits or (rank < len(names) and column.distinct > 2)
        return not fits, rank, _is_bookkeeping(column), _is_patchy(column, table.rows)

    for column in sorted(candidates, key=preference):
        if not _objection(column, task or _natural_task(column, table.rows)):
            return column
    needs = {
        "classification": f"a column with 2 to {FEW} classes",
        "regression": "a column of numbers to predict",
        None: f"a column to predict, of numbers or of 2 to {FEW} classes",
    }
    raise ValueError(f"The table needs {needs[task]}, and another column to go by.")


def _has_target_first(table: Table, last_first: list[Column]) -> bool:
    """A file without names has its target at one end, and so not at an end that holds free text."""
    ends_in_text = table.header_row == 0 and table.columns[-1].kind == "text"
    return ends_in_text and not any(column.kind == "category" for column in last_first[:1])


def _best_axes(features: list[Column], rows: int, count: int) -> list[Column]:
    best: list[Column] = []
    for kind in ("number", "date", "category"):
        if len(best) < count:
            best += _best_of([c for c in features if c.kind == kind], rows, count - len(best))
    return best


def _best_of(columns: list[Column], rows: int, count: int) -> list[Column]:
    """Well-filled, continuous measurements come first, and otherwise the file's order holds."""
    flaws: dict[Column, tuple[bool, ...]] = {}
    flawless = 0
    for column in columns:
        coarse = column.distinct <= min(FEW, rows // 2)
        binary = column.distinct == 2
        flaws[column] = _is_patchy(column, rows), _is_bookkeeping(column), coarse, binary
        flawless += not any(flaws[column])
        if flawless == count:  # Counting distinct values takes a sort, so stop early.
            break
    best = sorted(flaws, key=flaws.__getitem__)[:count]
    return [column for column in flaws if column in best]


def _is_patchy(column: Column, rows: int) -> bool:
    return column.missing > 0.3 * rows


def _is_bookkeeping(column: Column) -> bool:
    return is_serial(column.name) or not _BOOKKEEPING.isdisjoint(words_of(column.name)[-1:])
