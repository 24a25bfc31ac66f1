"""What to predict from what, so that a table's first picture is a good one.

Features are judged each on its own, never by their relation to the target: a choice made with the
help of the test rows would flatter the test score.
"""

from pyml.lab.tables.columns import FEW, Column, is_serial
from pyml.lab.tables.spelling import quote, words_of
from pyml.lab.tables.table import Table

# Names that people give to what is predicted, the surest first.
_TARGET_NAMES = (
    *("target", "label", "class", "outcome", "response", "species", "variety", "survived"),
    *("diagnosis", "churn", "default", "quality", "result", "price", "y"),
)
# Names of columns that describe how the rows were gathered, rather than the rows themselves.
_BOOKKEEPING = {"train", "test", "split", "fold", "set", "year", "zip", "zipcode", "code", "id"}


def suggest(
    table: Table, task: str | None = None, target: str | None = None
) -> tuple[str, str, list[str]]:
    """The task, the target and the features. A task or target that is given is kept."""
    if task not in (None, "classification", "regression"):
        raise ValueError(f'task is {task!r} but must be "classification" or "regression".')
    usable = [column for column in table.columns if column.kind == "number" and _varies(column)]
    if not usable:
        raise ValueError("The table has no column of numbers that vary, so nothing can be plotted.")
    chosen = _choose_target(table, task, usable) if target is None else table.column(target)
    task = task or _natural_task(chosen, table.rows)
    if objection := _objection(chosen, task):
        raise ValueError(objection)
    features = [column for column in usable if column is not chosen]
    if not features:
        raise ValueError(
            f"{quote(chosen.name)} is the only column of numbers, so there is nothing to predict "
            "it from. Choose another target."
        )
    best = _best_features(features, table.rows, 2 if task == "classification" else 1)
    return task, chosen.name, [column.name for column in best]


def _varies(column: Column) -> bool:
    numbers = column.numbers
    return numbers is not None and bool((numbers > numbers[numbers == numbers].min()).any())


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
    """The column with a telling name, or else the last one that suits the task."""
    candidates = [
        column
        for column in reversed(table.columns)
        if column.kind in ("number", "category") and usable != [column]
    ]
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
    raise ValueError(f"The table needs {needs[task]}, and another column of numbers to go by.")


def _best_features(columns: list[Column], rows: int, count: int) -> list[Column]:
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
