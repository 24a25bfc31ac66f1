"""A script or notebook that repeats the page's score, written from the page's own pipeline."""

import json
import re
import textwrap
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml.lab.catalogue.own import OWN
from pyml.lab.dataset import Dataset
from pyml.lab.export.calls import WIDTH, Call, call_of, calls_in, folds_call, spell
from pyml.lab.export.loading import DATA_FILE, Loading, loading_for
from pyml.lab.export.translation import can_translate, translate
from pyml.lab.fitting import Fit, folds_for, score
from pyml.lab.recipes import entry_of, recipe_for
from pyml.lab.workbench import Scene, Workbench

LIBRARIES = {"pyml": "pyml", "sklearn": "scikit-learn"}


@dataclass(frozen=True)
class Program:
    title: str
    promise: str  # how its score relates to the page's
    needs: str  # what to install
    exact: bool
    cells: list[tuple[str, str]]  # a remark and its code. No remark holds users' text
    loading: Loading


def preview(bench: Workbench, scene: Scene, library: str) -> dict[str, Any]:
    program = _program(bench, scene, library, brief=True)
    return {
        "code": _as_script(program),
        "promise": program.promise,
        "exact": program.exact,
        "zipped": program.loading.write_csv is not None,
    }


def files(bench: Workbench, scene: Scene, library: str, notebook: bool) -> dict[str, str]:
    """Each file's text by its name: the program, and its data if that is not inside it."""
    program = _program(bench, scene, library, brief=False)
    name, write = ("model.ipynb", _as_notebook) if notebook else ("model.py", _as_script)
    write_csv = program.loading.write_csv
    return {name: write(program)} | ({DATA_FILE: write_csv()} if write_csv else {})


def _program(bench: Workbench, scene: Scene, library: str, *, brief: bool) -> Program:
    if scene["model"]["name"] in OWN.names.values():
        raise ValueError("This model is your own code. Copy it from the Python tab.")
    fit, warnings = bench.fit_and_notices(scene)
    data, recipe = fit.data, recipe_for(scene, fit.data)
    model, reasons = call_of(recipe.model, data.features), list[str]()
    if library == "sklearn":
        if not can_translate(entry_of(scene).module):
            raise ValueError(f"scikit-learn has no {scene['model']['name']}. Export for pyml.")
        model, reasons = translate(model, fit, warned=bool(warnings))
    elif any(call.module == "neural_network" for call in calls_in(model)):
        reasons = ["Training a network magnifies rounding, which differs between computers."]
    loading = loading_for(scene, data, library, brief=brief)
    remark = "The model."
    if recipe.preparation.transformer:
        remark += " Its first steps prepare the columns, and learn only from training rows."
    if "priors" not in scene["model"]["params"] and any(
        "priors" in c.params for c in calls_in(model)
    ):
        remark += " The priors make up for scikit-learn's slightly smaller covariance."
    scoring, tools = scoring_cells(data, library)
    cells = [
        *loading.cells,
        (remark, spell(model, "model = ")),
        *scoring,
    ]
    imports = import_lines(library, [*loading.imports, *calls_in([model, tools])], cells)
    title = f"{scene['model']['name']}, with {LIBRARIES[library]}"
    promise, needs = _promise(fit, reasons), _needs(library, pandas="import pandas" in imports)
    return Program(title, promise, needs, not reasons, [("", imports), *cells], loading)


def _needs(library: str, *, pandas: bool) -> str:
    install = "pip install " + ("." if library == "pyml" else "scikit-learn") + " pandas" * pandas
    if library != "pyml":
        return f'To install what it needs, run "{install}".'
    return (
        f'To install what it needs, run "{install}" in the folder of pyml\'s source. '
        "The package of that name on PyPI is another project."
    )


def _promise(fit: Fit, reasons: list[str]) -> str:
    data = fit.data
    value = score(data, data.y[data.test], fit.predictions[data.test])
    if value is None and data.test.any():
        return "One test row is too few for an R². Hold out more."
    theirs = "the page's" if value is None else f"the page's {value:.3f}"
    if not reasons:
        return f"The score will equal {theirs}."
    return " ".join([f"The score will be close to {theirs}, not equal.", *reasons])


def scoring_cells(data: Dataset, library: str) -> tuple[list[tuple[str, str]], list[Call]]:
    measure, metric = ("accuracy", "accuracy_score") if data.classify else ("R2", "r2_score")
    fitting = [
        "model.fit(X_train, y_train)",
        f'print(f"Training {measure}: {{model.score(X_train, y_train):.3f}}")',
    ]
    cells, tools = [("Learn from the training rows.", "\n".join(fitting))], list[Call]()
    if data.test.any():
        remark, kind = "Score it on rows that it has not seen.", "Test"
        lines = ["score = model.score(X_test, y_test)"]
    else:
        folds = _folds(data, library)
        tools = [folds, Call("model_selection", "cross_val_predict"), Call("metrics", metric)]
        remark = "With no test rows, predict each row by a model that was fitted without it."
        kind = "Cross-validated"
        lines = [
            spell(folds, "folds = "),
            "predicted = cross_val_predict(model, X_train, y_train, cv=folds)",
            f"score = {metric}(y_train, predicted)",
        ]
    lines.append(f'print(f"{kind} {measure}: {{score:.3f}}")')
    return [*cells, (remark, "\n".join(lines))], tools


def _folds(data: Dataset, library: str) -> Call:
    folds, (X, y) = folds_for(data), data.training
    rare = data.classify and np.unique(y, return_counts=True)[1].min() < folds.n_splits
    if library == "pyml" or not rare:
        return folds_call(folds)
    # scikit-learn will not stratify a class with fewer rows than folds, so each row's is listed.
    fold_of = np.empty(len(y), dtype=int)
    for fold, (_, held) in enumerate(folds.split(X, y)):
        fold_of[held] = fold
    return Call("model_selection", "PredefinedSplit", args=[fold_of.tolist()])


def import_lines(library: str, calls: list[Call], cells: list[tuple[str, str]]) -> str:
    code = "\n".join(code for _, code in cells)
    lines = ["import numpy as np"] * bool(re.search(r"\bnp\.", code))
    lines += ["import pandas as pd"] * bool(re.search(r"^table = pd\.", code, re.MULTILINE))
    for module in sorted({call.module for call in calls}):
        names = sorted({call.name for call in calls if call.module == module})
        lines.append(f"from {library}.{module} import {', '.join(names)}")
    return "\n".join(lines)


def _as_script(program: Program) -> str:
    def comment(text: str) -> list[str]:
        return textwrap.wrap(text, WIDTH, initial_indent="# ", subsequent_indent="# ")

    blocks = [[*comment(f"{program.title}."), *comment(program.promise), *comment(program.needs)]]
    blocks += [[*comment(remark), code] for remark, code in program.cells]
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def _as_notebook(program: Program) -> str:
    parts = [("markdown", f"# {program.title}\n\n{program.promise}\n\n{program.needs}")]
    for remark, code in program.cells:
        parts += [("markdown", remark)] * bool(remark) + [("code", code)]
    cells: list[dict[str, Any]] = [
        {"cell_type": kind, "id": f"cell-{place}", "metadata": {}, "source": text.splitlines(True)}
        | ({"execution_count": None, "outputs": []} if kind == "code" else {})
        for place, (kind, text) in enumerate(parts)
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
