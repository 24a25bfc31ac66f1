"""`algorithm="auto"`: brute force, until there are enough queries to pay for building a tree."""

from collections.abc import Iterator

from pyml.arrays import Indices, Matrix, Vector
from pyml.neighbors.brute import BruteForce
from pyml.neighbors.dimension import local_dimension
from pyml.neighbors.index import Proposal
from pyml.neighbors.trees import KDTree

_QUERIES_PER_TREE = 200  # building one costs about as much as this many by brute force


class Automatic(BruteForce):
    def __init__(self, X: Matrix, leaf_size: int, p: float, k: int) -> None:
        super().__init__(X, p=p)
        self._leaf_size, self._k, self._asked = leaf_size, k, 0
        self._faster: str | None = None
        self._tree: KDTree | None = None

    @property
    def faster(self) -> str:
        """For many queries. A tree's work about doubles with each dimension of the rows.

        Work is for one query, counted in rows of brute force. The constants come from timings.
        """
        if self._faster is None:
            columns, rows = self.columns.shape
            dimension = local_dimension(BruteForce(self.data, p=self.metric.p))
            tree_work = (
                (200 + 20 * self._k) * 2 ** min(dimension, 64) * (columns / dimension) ** 0.5
            )
            # Without the matrix product, brute force takes several passes for each column.
            brute_work = rows if self.metric.p == 2 else rows * columns
            self._faster = "kd_tree" if tree_work < brute_work else "brute"
        return self._faster

    def get_n_calls(self) -> int:
        return super().get_n_calls() + (self._tree.get_n_calls() if self._tree else 0)

    def reset_n_calls(self) -> None:
        super().reset_n_calls()
        if self._tree:
            self._tree.reset_n_calls()

    def nearest(self, queries: Matrix, k: int) -> tuple[Matrix, Indices]:
        tree = self._tree_for(queries)
        return tree.nearest(queries, k) if tree else super().nearest(queries, k)

    def _propose_within(self, queries: Matrix, limits: Vector) -> Iterator[Proposal]:
        if tree := self._tree_for(queries):
            return tree._propose_within(queries, limits)
        return super()._propose_within(queries, limits)

    def _tree_for(self, queries: Matrix) -> KDTree | None:
        self._asked += len(queries)
        if not self._tree and self._asked >= _QUERIES_PER_TREE and self.faster == "kd_tree":
            self._tree = KDTree(self.data, self._leaf_size, p=self.metric.p)
        return self._tree
