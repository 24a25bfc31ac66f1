"""How sure a fit is: standard errors, tests, intervals and diagnostics.

table = summarize(LinearRegression().fit(X, y), X, y)    # or LogisticRegression(C=np.inf)
print(table)
"""

from pyml.inference.entry import summarize
from pyml.inference.linear import LinearSummary
from pyml.inference.logistic import LogisticSummary
from pyml.inference.nested import f_test, likelihood_ratio_test

__all__ = ["LinearSummary", "LogisticSummary", "f_test", "likelihood_ratio_test", "summarize"]
