"""What a model's inputs are called, powers and splines included."""

from pyml.lab.fitting import Fit
from pyml.lab.preparation import spell_term

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def names_of(fit: Fit, times: str = "·") -> list[str]:
    """The name of each term that has a weight."""
    names = [spell_term(*term) for term in fit.terms]
    if (step := fit.expansion) is None:
        return names
    spelt = step.get_feature_names_out([str(column) for column in range(len(names))])
    return [times.join(_factor(part, names) for part in term.split()) for term in spelt]


def _factor(part: str, names: list[str]) -> str:
    """From "0^2" to "age²", and from "0_sp_2" to "age, bump 3"."""
    if "_sp_" in part:
        column, piece = part.split("_sp_")
        return f"{names[int(column)]}, bump {int(piece) + 1}"
    column, _, power = part.partition("^")
    return names[int(column)] + power.translate(_RAISED)
