from pyml.linear_model import LogisticRegression
from pyml.model_selection.threshold import FixedThresholdClassifier
from tests.specimens import Specimen

SPECIMENS = [Specimen(FixedThresholdClassifier(LogisticRegression()), shortcut=True, binary=True)]
