"""Decision trees, and the grower that forests and boosting share with them."""

from pyml.tree.decision_tree import DecisionTreeClassifier, DecisionTreeRegressor
from pyml.tree.export import export_text

__all__ = ["DecisionTreeClassifier", "DecisionTreeRegressor", "export_text"]
