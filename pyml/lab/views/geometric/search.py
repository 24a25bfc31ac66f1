"""How a KD-tree, a ball tree and hashing find the neighbours without measuring every row."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pyml.arrays import Indices, Matrix
from pyml.lab.catalogue.entries import menu
from pyml.lab.fitting import Fit
from pyml.lab.views import (
    Axis,
    Bars,
    Chart,
    Column,
    Context,
    Figure,
    Labels,
    Mark,
    Overlay,
    Points,
    Steps,
    Table,
    view,
)
from pyml.lab.views.geometric.nearest import NEIGHBOURS, ball
from pyml.lab.views.geometric.regions import bucket_marks, node_marks
from pyml.lab.views.geometric.space import focused_input, shows_the_space
from pyml.lab.views.row_marks import places_of, rings
from pyml.lab.views.sampling import sampling_note, some_of
from pyml.lab.views.spelling import sentences
from pyml.neighbors import BallTree, BruteForce, KDTree, LSHIndex

MOST_ROWS = 2000
LEAF_SIZE = 10
_TRIALS = 30  # queries, for the averages
_TABLES = 4

NAMES: dict[Any, str] = {"kd_tree": "KD-tree", "ball_tree": "Ball tree", "lsh": "Hashing"}
SENTENCES = {
    "kd_tree": "A box that lies outside the dashed ball cannot hold a neighbour, so all of its "
    "points are skipped at once.",
    "ball_tree": "A ball that does not touch the dashed one cannot hold a neighbour, so all of "
    "its points are skipped at once.",
    "lsh": "Only points that share a bucket with the pointer are measured. A neighbour across an "
    "edge is missed, unless another table catches it.",
}


@dataclass(frozen=True)
class _Indexes:
    rows: Indices  # of the dataset
    k: int
    by_name: dict[str, Any]
    usual: list[float]  # each one's distances for a query
    recall: float  # of hashing


@view(
    "neighbours-search",
    "Fast search",
    tab="inside",
    models=NEIGHBOURS,
    controls=[menu("method", "Search", NAMES, "")],
    order=30,
    follows_pointer=True,
)
def search(context: Context, method: str = "kd_tree", step: int | None = None) -> Figure:
    indexes = context.remembered("indexes", lambda: _indexes(context.fit))
    row, query = focused_input(context)
    walk = _through_tables if method == "lsh" else _down_the_tree
    steps, in_play, marks, chart = walk(context, indexes, indexes.by_name[method], row, query, step)

    hidden = not shows_the_space(context)
    if hidden:
        marks += rings(context, indexes.rows[in_play], "problem", 6)
    answer = np.array([sum(context.window["y"]) / 2])
    if (here := places_of(context, row, answer)) is not None:
        marks.append(Points(here[0], here[1], size=5, color="ink"))
    return Figure(
        SENTENCES[method],
        [chart, _savings(indexes, query, method)],
        note=sentences(
            "What is still in play has a bold outline.",
            "Checking a box or a ball counts as one distance.",
            "The regions use columns that the stage does not show." * hidden,
            sampling_note(len(indexes.rows), context.fit.core.n_samples_fit_),
        ),
        steps=steps,
        overlay=Overlay(marks),
    )


def _indexes(fit: Fit) -> _Indexes:
    """Leaves are small and tables are few, so that they can be seen."""
    model, training = fit.core, np.flatnonzero(fit.data.train)
    used = some_of(len(training), MOST_ROWS)
    Z, p, k = model.index_.data[used], model.index_.metric.p, min(model.n_neighbors_, len(used))
    trials, exact = Z[some_of(len(Z), _TRIALS)], BruteForce(Z, p=p)
    few: dict[str, Any] = {}
    if Z.shape[1] <= 2:
        gap = float(np.median(exact.query(trials, min(k + 1, len(Z)))[0][:, -1]))
        few = {"n_tables": _TABLES, "n_projections": Z.shape[1], "bucket_width": 3 * gap or None}
    hashing = LSHIndex(Z, p=p, random_state=1, **few)
    trees = {"kd_tree": KDTree(Z, LEAF_SIZE, p=p), "ball_tree": BallTree(Z, LEAF_SIZE, p=p)}
    by_name = {**trees, "lsh": hashing}
    usual = [_cost(index, trials, k) for index in by_name.values()]
    # Each trial is a row, which always finds itself.
    more = min(k + 1, len(Z))
    recall = (hashing.recall(trials, more) * more - 1) / (more - 1) if more > 1 else 1.0
    return _Indexes(training[used], k, by_name, usual, recall)


def _cost(index: Any, queries: Matrix, k: int) -> float:
    index.reset_n_calls()
    index.query(queries, k)
    return float(index.get_n_calls() / len(queries))


def _savings(indexes: _Indexes, query: Matrix, method: str) -> Table:
    count = len(indexes.rows)
    here = [_cost(index, query, indexes.k) for index in indexes.by_name.values()]
    usual = np.array([count, *indexes.usual])
    columns = [
        Column("Search", ["Brute force", *NAMES.values()], "text"),
        Column("Here", [count, *here], "integer", bars=True),
        Column("Usually", usual.round(), "integer"),
        Column("Saved", 1 - usual / count, "percent"),
        Column("Found", [1, 1, 1, indexes.recall], "percent"),
    ]
    return Table(columns, strong=[1 + list(NAMES).index(method)], title="Distances computed")


def _down_the_tree(
    context: Context, indexes: _Indexes, tree: Any, row: Matrix, query: Matrix, step: int | None
) -> tuple[Steps, Indices, list[Mark], Chart]:
    trace = tree.trace(query[0], indexes.k)
    steps = Steps.of(step, len(trace.kept), "Level", first=0)
    in_play = [
        np.concatenate([tree.rows_of(node) for node in kept.tolist()]) for kept in trace.kept
    ]
    marks = node_marks(context, tree, trace, steps.at)
    for outline in ball(context, row, tree.metric, trace.radius):
        marks.append(replace(outline, color="ink", dashed=True, opacity=0))
    chart = _in_play(in_play, steps, "Level of the tree", "Each level rules points out")
    return steps, in_play[steps.at], marks, chart


def _through_tables(
    context: Context, indexes: _Indexes, index: Any, row: Matrix, query: Matrix, step: int | None
) -> tuple[Steps, Indices, list[Mark], Chart]:
    buckets = context.remembered("buckets", lambda: index.buckets(index.data))
    shared = np.logical_or.accumulate(buckets == index.buckets(query))  # (tables, rows)
    steps, in_play = Steps.of(step, len(shared), "Table"), list(map(np.flatnonzero, shared))
    chart = _in_play(in_play, steps, "Tables used", "Each table brings points in")
    return steps, in_play[steps.at], bucket_marks(context, index, query, steps.at), chart


def _in_play(in_play: list[Indices], steps: Steps, across: str, title: str) -> Chart:
    counts, at = np.array([len(rows) for rows in in_play]), np.arange(len(in_play))
    marks = [
        Bars(at, counts, color="muted", opacity=0.4),
        Bars(steps.at, counts[steps.at], color="problem"),
        Labels(at, counts, counts.astype(str), dy=-7, color="ink"),
    ]
    up = Axis("Points in play", domain=(0, 1.15 * max(int(counts.max()), 1)), format="integer")
    return Chart(
        Axis(across, categories=[str(i + steps.first) for i in at]), up, marks, title=title
    )
