"""One-vs-one and one-vs-rest use their members' shortcuts."""

from pyml.grid.registry import shortcut
from pyml.grid.wrapping import through_members
from pyml.multiclass import OneVsOneClassifier, OneVsRestClassifier

shortcut(OneVsOneClassifier, OneVsRestClassifier)(through_members)
