"""Decision trees, and the grower that forests and boosting share with them.

To see how a tree is learned, read in this order:

    criteria    what a good split is
    columns     the table as ranks
    cuts        each node's best threshold
    splitter    each node's best column; `irregular` adds categories and missing values
    grower      the loop over levels, and the rules for stopping
    structure   the fitted tree, and how a row walks down it
    pruning     cutting it back

`gains` and `history` look back at a fitted tree: the splits it passed over, and its smaller selves.
"""

from pyml.tree.decision_tree import DecisionTreeClassifier, DecisionTreeRegressor
from pyml.tree.export import export_text

__all__ = ["DecisionTreeClassifier", "DecisionTreeRegressor", "export_text"]
