"""Locality-sensitive hashing: look only at the rows that share a bucket with the query.

    h(x) = ⌊(aᵀx + b) / w⌋          a is a random direction, and b is uniform on [0, w)

One h cuts space into slabs of width w, and near points are the likelier to share a slab. A bucket
is where `n_projections` slabs meet, which keeps far rows out. A true neighbour may still fall
across an edge, so `n_tables` independent sets of buckets each get a chance to find it.

The entries of a are Gaussian, so that aᵀ(x − z) is spread in proportion to the Euclidean distance.
Cauchy entries do the same for the Manhattan distance.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from pyml.arrays import Data, Indices, Matrix, Vector
from pyml.neighbors.brute import BruteForce
from pyml.neighbors.distance import MetricName
from pyml.neighbors.index import CELLS_PER_BLOCK, Proposal, in_steps
from pyml.neighbors.shortlists import runs
from pyml.parameters import Count, Positive, Seed, check_parameter

_ROWS_TO_SAMPLE = 64
_NEIGHBOURS_TO_SAMPLE = 10
# A slab this many times wider than the usual gap keeps 85% of such pairs together.
_SLAB_IN_GAPS = 5.5


class LSHIndex(BruteForce):
    """An approximate index. A query whose buckets hold fewer than k rows is answered exactly.

    `directions` is (tables, projections, columns) and `offsets` is (tables, projections). A slab
    is ⌊(directions · (x − origin) + offsets) / bucket_width⌋.
    """

    def __init__(
        self,
        X: Data,
        n_tables: int = 24,
        n_projections: int = 16,
        bucket_width: float | None = None,
        metric: MetricName = "minkowski",
        p: float = 2,
        random_state: Seed = None,
    ) -> None:
        check_parameter("n_tables", n_tables, Count)
        check_parameter("n_projections", n_projections, Count)
        check_parameter("bucket_width", bucket_width, Positive | None)
        check_parameter("random_state", random_state, Seed)
        super().__init__(X, metric, p)
        rng = np.random.default_rng(random_state)
        draw = rng.standard_cauchy if self.metric.p == 1 else rng.standard_normal
        self.directions = draw((n_tables, n_projections, len(self.columns)))
        self.origin = self._low
        self.bucket_width = bucket_width or self._usual_gap(rng) * _SLAB_IN_GAPS
        self.offsets = rng.uniform(0, self.bucket_width, (n_tables, n_projections))
        self._mixers = rng.integers(2**62, size=n_projections, dtype=np.int64) * 2 + 1
        keys = self.buckets(self.data)
        self._rows = keys.argsort(axis=1, kind="stable")  # (tables, rows), bucket by bucket
        self._keys = np.take_along_axis(keys, self._rows, axis=1)

    def buckets(self, X: Data) -> NDArray[np.int64]:
        """A number that names each row's bucket in each table, (tables, rows)."""
        X = self._check_queries(X)
        keys = np.empty((len(self.offsets), len(X)), dtype=np.int64)
        for part in in_steps(len(X), CELLS_PER_BLOCK // self.offsets.size):
            slabs = self.slabs(X[part])
            keys[:, part] = (slabs * self._mixers[:, None]).sum(axis=1)  # wraps around, by design
        return keys

    def slabs(self, X: Matrix) -> NDArray[np.int64]:
        """h(x) for each table, projection and row."""
        along = self.directions @ (X - self.origin).T + self.offsets[:, :, None]
        return np.asarray(np.floor(along / self.bucket_width).clip(-(2.0**62), 2.0**62), np.int64)

    def recall(self, X: Data, k: int = 1) -> float:
        """The share of these queries' true k nearest rows that `query` finds.

        A row that is as near as the true k-th counts as found.
        """
        computed = self._distances_computed
        found, _ = self.query(X, k)
        self._distances_computed = computed
        truth, _ = BruteForce(self.data, p=self.metric.p).query(X, k)
        return float(np.mean(found <= truth[:, -1:]))

    def _usual_gap(self, rng: np.random.Generator) -> float:
        """How far apart a row and its tenth neighbour usually fall, along a random direction."""
        sample = self.data[rng.choice(len(self), min(len(self), _ROWS_TO_SAMPLE), replace=False)]
        exact = BruteForce(self.data, p=1 if self.metric.p == 1 else 2)
        gaps = exact.query(sample, min(len(self), _NEIGHBOURS_TO_SAMPLE + 1))[0][:, -1]
        if not gaps.any():  # every sampled row has many copies
            return float((self._high - self._low).max()) / len(self) or 1.0
        # A Cauchy variable's long tails part neighbours more often, so its slabs are wider.
        return float(np.median(gaps[gaps > 0])) * (3 if self.metric.p == 1 else 1)

    def _propose_nearest(self, queries: Matrix, k: int) -> Iterator[Proposal]:
        for batch, owners, rows in self._bucket_mates(queries):
            is_short = np.bincount(owners, minlength=len(batch)) < k
            if is_short.any():
                short, kept = np.flatnonzero(is_short), ~is_short[owners]
                exact = list(super()._propose_nearest(batch[short], k))
                counts = np.concatenate([proposal.counts for proposal in exact])
                owners = np.concatenate([owners[kept], short.repeat(counts)])
                rows = np.concatenate([rows[kept], *(proposal.rows for proposal in exact)])
                order = owners.argsort(kind="stable")
                owners, rows = owners[order], rows[order]
            yield self._measure(batch, owners, rows)

    def _propose_within(self, queries: Matrix, limits: Vector) -> Iterator[Proposal]:
        return (self._measure(*mates) for mates in self._bucket_mates(queries))

    def _bucket_mates(self, queries: Matrix) -> Iterator[tuple[Matrix, Indices, Indices]]:
        """For each run of queries: the run, and its pairs (query, row) that share some bucket."""
        for part in in_steps(len(queries), CELLS_PER_BLOCK // len(self._keys)):
            tables = list(zip(self._keys, self.buckets(queries[part]), strict=True))
            starts = np.array([known.searchsorted(keys) for known, keys in tables])
            sizes = np.array([known.searchsorted(keys, "right") for known, keys in tables]) - starts
            starts += np.arange(len(tables))[:, None] * len(self)
            for run in runs(sizes.sum(axis=0), CELLS_PER_BLOCK):
                yield queries[part][run], *self._pairs_in(starts[:, run].T, sizes[:, run].T)

    def _pairs_in(self, starts: Indices, sizes: Indices) -> tuple[Indices, Indices]:
        """The distinct pairs (query, row) in buckets that are given as (queries, tables)."""
        flat = sizes.ravel()
        places = np.arange(flat.sum()) + (starts.ravel() - (flat.cumsum() - flat)).repeat(flat)
        firsts = np.arange(len(sizes), dtype=np.int64) * len(self)
        pairs = np.sort(firsts.repeat(sizes.sum(axis=1)) + self._rows.ravel()[places])
        owners, rows = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], len(self))
        self._distances_computed += len(rows)
        return owners.astype(np.intp), rows.astype(np.intp)
