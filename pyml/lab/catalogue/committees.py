"""Ensembles whose members can be any of the other models."""

from collections import Counter
from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal

from pyml.base import is_classifier
from pyml.lab.catalogue.entries import Entry, Extension, Value, both, menu, slider, switch
from pyml.lab.catalogue.shared_settings import SEED
from pyml.lab.catalogue.trees import MEMBERS
from pyml.parameters import check_parameter

if TYPE_CHECKING:
    from pyml.lab.dataset import Dataset

# title, module, classifier, regressor
_MEMBERS = {
    "tree": ("Decision tree", "tree", "DecisionTreeClassifier", "DecisionTreeRegressor"),
    "linear": ("Linear model", "linear_model", "LogisticRegression", "LinearRegression"),
    "neighbours": (
        "Nearest neighbours",
        "neighbors",
        "KNeighborsClassifier",
        "KNeighborsRegressor",
    ),
    "svm": ("Support vector machine", "svm", "SVC", "SVR"),
}
_TITLES: dict[Value, str] = {key: title for key, (title, *_) in _MEMBERS.items()}


def _member(key: str, committee: Any) -> Any:
    _, module, classifier, regressor = _MEMBERS[key]
    member = getattr(
        import_module(f"pyml.{module}"), classifier if is_classifier(committee) else regressor
    )()
    if key == "svm" and getattr(committee, "voting", None) == "soft":
        return member.set_params(probability=True)
    return member.set_params(random_state=0) if key == "tree" else member


def _with_member(model: Any, data: "Dataset", member: str) -> Any:
    check_parameter("member", member, Literal["tree", "linear", "neighbours", "svm"])
    return model.set_params(estimator=_member(member, model))


def _with_members(model: Any, data: "Dataset", **chosen: bool) -> Any:
    if not any(chosen.values()):
        raise ValueError("No member is chosen. Tick at least one.")
    if hasattr(model, "cv"):
        model.set_params(cv=_shuffled_folds(data))
    return model.set_params(
        estimators=[(key, _member(key, model)) for key in chosen if chosen[key]]
    )


def _shuffled_folds(data: "Dataset") -> Any:
    """Drawn points come in order, so a fold of neighbouring rows would be a whole region."""
    from pyml.model_selection import KFold, StratifiedKFold

    y = data.training[1]
    fewest = min(Counter(y.tolist()).values(), default=0) if data.classify else len(y)
    kind = StratifiedKFold if data.classify else KFold
    return kind(min(5, max(2, fewest)), shuffle=True, random_state=0)


CHOSEN_MEMBERS = Extension(
    [switch(str(key), title, "") for key, title in _TITLES.items()],
    {key: key != "svm" for key in _MEMBERS},
    _with_members,
)


def _committee(stem: str, variant: str, about: str, **rest: Any) -> Entry:
    return Entry(
        "ensemble",
        both(stem),
        "Voting and stacking",
        "Ensembles",
        about,
        variant=variant,
        defaults={"estimators": []},
        extensions=[CHOSEN_MEMBERS],
        needs_scaling=True,
        quick_rows=5000,
        **rest,
    )


MODELS = [
    Entry(
        "ensemble",
        both("Bagging"),
        "Bagging",
        "Ensembles",
        "Averages copies of one model, each fitted to a resample of the rows.",
        [
            replace(MEMBERS, label="Members", help="More members steady the average."),
            slider(
                "max_samples",
                "Rows for each",
                [None, *(tenths / 10 for tenths in range(1, 10))],
                "The size of each resample, as a share of the rows.",
                words={None: "all"},
            ),
            SEED,
        ],
        extensions=[
            Extension(
                [menu("member", "Model to copy", _TITLES, "")], {"member": "tree"}, _with_member
            )
        ],
        needs_scaling=True,
        quick_rows=5000,
    ),
    _committee(
        "Voting",
        "Voting",
        "Different models each have an equal say.",
        settings=[
            menu(
                "voting",
                "Count",
                {"hard": "Their votes", "soft": "Their probabilities"},
                "",
                task="classification",
                more=True,
            )
        ],
    ),
    _committee(
        "Stacking",
        "Stacking",
        "A linear model learns how far to trust each member, from rows that it did not see.",
    ),
]
