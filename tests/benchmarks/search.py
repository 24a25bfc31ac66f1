"""Which way of finding neighbours is fastest, and whether `algorithm="auto"` takes it."""

import numpy as np

from tests.benchmarks.report import figure

ALGORITHMS = ["brute", "kd_tree", "ball_tree", "auto"]
COLUMNS = ["Rows", "Columns", "Queries", *(f"{name} (ms)" for name in ALGORITHMS), "auto ÷ best"]

# Rows, columns, the dimension of the sheet on which the rows lie, and queries.
SHAPES = [
    (300, 2, 2, 300),
    (3000, 2, 2, 3000),
    (20_000, 2, 2, 10),
    (20_000, 2, 2, 5000),
    (20_000, 5, 5, 5000),
    (20_000, 10, 10, 2000),
    (20_000, 30, 30, 1000),
    (20_000, 12, 3, 5000),
    (20_000, 30, 3, 5000),
    (50_000, 16, 5, 2000),
    (5000, 4, 4, 1000),
]


def measure(timer):
    """`timer` is `job.search_ms`, here or in the browser."""
    seed = int(np.random.default_rng().integers(2**30))
    for name in ALGORITHMS * 5:  # not counted, while imports load and the browser compiles
        timer(algorithm=name, seed=seed, rows=1000, columns=3, dimension=3, queries=1000)
    for rows, columns, dimension, queries in SHAPES:
        shape = {"rows": rows, "columns": columns, "dimension": dimension, "queries": queries}
        times = [
            min(timer(algorithm=name, seed=seed + run, **shape) for run in range(2))
            for name in ALGORITHMS
        ]
        width = f"{columns}" if dimension == columns else f"{columns}, on a sheet of {dimension}"
        ratio = f"{times[-1] / min(times[:-1]):.1f}"
        yield [f"{rows:,}", width, f"{queries:,}", *map(figure, times), ratio]
