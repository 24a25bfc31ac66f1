"""From pyml's calls to scikit-learn's, which mostly have the same names.

Each rule mends one of the differences in docs/differences.md, or says that it cannot.
"""

from typing import Any

import numpy as np

from pyml.lab.export.calls import Call, calls_in, chain
from pyml.lab.fitting import Fit

_SETTLED = {"tol": 1e-10, "max_iter": 100_000}
_DESCENT = ("solver", "learning_rate", "batch_size", "max_iter", "random_state")
_ONLY_PYML = {
    "tree": ("cv", "max_surrogates"),
    "ensemble": ("max_surrogates", "min_gain_to_split"),
}
_RANDOM = "The libraries draw different random numbers."
_MOST_CODES = 255  # that scikit-learn's histogram boosting takes in one column


def can_translate(module: str) -> bool:
    """A catalogue's module without a rule is pyml's own, and scikit-learn has no such models."""
    return hasattr(_Translator, f"_{module}")


def translate(model: Call, fit: Fit, *, warned: bool) -> tuple[Call, list[str]]:
    """The nearest model in scikit-learn, and any reasons why its score may differ."""
    if fit.data.classify and len(fit.model.classes_) < 2:
        raise ValueError("scikit-learn needs two classes among the training rows. Add a second.")
    if fit.data.classify and not fit.data.test.any():
        counts = np.unique(fit.data.training[1], return_counts=True)[1]
        if len(counts) == 2 and counts.min() == 1:
            raise ValueError(
                "A class has one row, so one fold would learn from the other class alone, which "
                "scikit-learn refuses. Hold out test rows, or export for pyml."
            )
    translator = _Translator(fit, warned)
    translated = translator.visit(model)
    return translator.feed(translated), list(dict.fromkeys(translator.reasons))


class _Translator:
    """The method named after a module adapts that module's calls, in place or by a new call."""

    def __init__(self, fit: Fit, warned: bool) -> None:
        self.fit, self.data, self.warned = fit, fit.data, warned
        self.validates = not fit.data.test.any()
        self.reasons: list[str] = []
        self.needs_one_hot = self.needs_filling = self.needs_bins = False
        if warned:
            self.reasons.append("The libraries differ on data that pyml warns about.")

    def visit(self, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return type(value)(map(self.visit, value))
        if not isinstance(value, Call):
            return value
        params = {name: self.visit(item) for name, item in value.params.items()}
        call = Call(value.module, value.name, params, self.visit(value.args))
        for name in _ONLY_PYML.get(call.module, ()):
            self._drop(call, name)
        rule = getattr(self, f"_{call.module.partition('.')[0]}", None)
        return (rule and rule(call)) or call

    def feed(self, model: Call) -> Call:
        """Encode and fill what the pyml model took as it was."""
        fill = self.needs_filling and self.data.gaps.any()
        imputer = Call("impute", "SimpleImputer")
        columns = next((c for c in calls_in(model) if c.name == "ColumnTransformer"), None)
        if columns is None:
            return chain(imputer, model) if fill else model
        parts = columns.args[0]
        for place, (label, part, names) in enumerate(parts):
            if label == "numbers" and self.needs_bins:
                bins = Call("preprocessing", "KBinsDiscretizer", {"encode": "onehot-dense"})
                parts[place] = label, chain(imputer, bins), names
            elif label == "numbers" and part == "passthrough" and fill:
                parts[place] = label, imputer, names
            elif label == "categories" and self.needs_one_hot:
                params = {"handle_unknown": "ignore", "sparse_output": False}
                parts[place] = label, Call("preprocessing", "OneHotEncoder", params), names
        return model

    def _drop(self, call: Call, name: str) -> None:
        if call.params.pop(name, None) is not None:
            self.reasons.append(f"scikit-learn's {call.name} has no {name}.")

    def _chosen(self, call: Call, name: str, rules: tuple[str, ...]) -> None:
        """Put in the value that pyml worked out for itself."""
        if call.params.get(name) in rules:
            call.params[name] = getattr(self.fit.core, f"{name}_")
            if self.validates:
                self.reasons.append(f"pyml chooses {name} again in each fold.")

    def _pipeline(self, call: Call) -> Call:
        return chain(*call.args)

    def _impute(self, call: Call) -> None:
        if (np.count_nonzero(~np.isnan(self.data.training[0]), axis=0) < 5).any():
            call.params["keep_empty_features"] = True

    def _preprocessing(self, call: Call) -> None:
        if call.name == "OneHotEncoder":
            call.params["handle_unknown"] = "ignore"

    def _feature_extraction(self, call: Call) -> None:
        most = call.params.get("max_features")
        if most and sum(each.kind == "text" for each, _ in self.fit.terms) >= most:
            self.reasons.append("Of equally common words, the libraries keep different ones.")

    def _dummy(self, call: Call) -> None:
        if call.params.get("strategy") in ("stratified", "uniform"):
            self.reasons.append(_RANDOM)

    def _linear_model(self, call: Call) -> None:
        params = call.params
        if params.get("solver") in ("gd", "sgd"):
            self.reasons.append("scikit-learn goes to the minimum, not by pyml's descent.")
        for name in _DESCENT:
            params.pop(name, None)
        words = bool(self.data.columns("text"))
        if call.name == "LinearRegression":
            self._least_squares(call)
        elif call.name != "LogisticRegression":
            params |= _SETTLED if words or call.name != "Ridge" else {}
        elif params.get("l1_ratio"):
            params |= {"solver": "saga", "tol": 1e-8, "max_iter": 10_000, "random_state": 0}
            self.reasons.append("scikit-learn's solver for an L1 penalty takes random steps.")
        else:
            params |= {"solver": "newton-cg" if words else "newton-cholesky", "tol": 1e-8}

    def _least_squares(self, call: Call) -> None:
        call.params["tol"] = 1e-12  # or a column in small units is dropped
        core = self.fit.core
        if getattr(core, "rank_", np.inf) < core.n_features_in_:
            self.reasons.append("Several fits are equally good, and the libraries may differ.")

    def _discriminant_analysis(self, call: Call) -> Call:
        quadratic = call.name.startswith("Quadratic")
        if call.params.get("shrinkage") is not None:
            call.params["solver"] = "eigen"
            self.reasons.append("The libraries shrink a covariance differently.")
        elif quadratic and self.warned:
            call.params |= {"solver": "eigen", "shrinkage": 0.1}
        elif not quadratic:
            self._pool_without_bias(call)
        if quadratic:
            call.params["tol"] = 1e-12  # or correlated columns are refused
        return chain(Call("preprocessing", "StandardScaler"), call)

    def _pool_without_bias(self, call: Call) -> None:
        """Dividing the covariance by N − C, not N, decides as priors to the power N / (N − C)."""
        counts = np.unique(self.data.training[1], return_counts=True)[1]
        thresholded = type(self.fit.recipe.estimator).__name__ == "FixedThresholdClassifier"
        if self.validates or thresholded or "priors" in call.params:
            self.reasons.append("pyml's covariance is the unbiased one, and scikit-learn's is not.")
        elif counts.min() < counts.max():
            priors = (counts / counts.sum()) ** (counts.sum() / (counts.sum() - len(counts)))
            call.params["priors"] = (priors / priors.sum()).round(7).tolist()

    def _naive_bayes(self, call: Call) -> Call:
        if call.name == "MixedNB":
            call = self._mixed(call)
        if call.name == "GaussianNB":  # so that each column is smoothed by its own variance
            return chain(Call("preprocessing", "StandardScaler"), call)
        if call.name == "CategoricalNB":
            counts = np.nanmax(self.data.X[self.data.train | self.data.test], axis=0) + 1
            if self.validates or (counts > np.nanmax(self.data.training[0], axis=0) + 1).any():
                call.params["min_categories"] = int(counts.max())
                self.reasons.append("scikit-learn must be told of categories that it has not seen.")
        return call

    def _mixed(self, call: Call) -> Call:
        self.reasons.append("scikit-learn has no naive Bayes for mixed columns.")
        self.needs_one_hot = self.needs_filling = True
        smoothing = {name: value for name, value in call.params.items() if name == "alpha"}
        if all(each.is_number for each in self.data.fields):
            return Call(call.module, "GaussianNB")
        self.needs_bins = True  # so that every column is a count
        return Call(call.module, "MultinomialNB", smoothing)

    def _neighbors(self, call: Call) -> None:
        if call.name == "NeighborhoodComponentsAnalysis":
            self.reasons.append("The libraries start learning the metric from different places.")
            return
        self._chosen(call, "n_neighbors", ("sqrt", "cv"))
        call.params.pop("random_state", None)
        if call.params.get("algorithm") == "lsh":
            del call.params["algorithm"]
            self.reasons.append("scikit-learn finds the exact neighbours, not by hashing.")
        numbers = self.data.training[0][:, self.data.columns("number", "date")].T
        if all(len(np.unique(column)) < len(column) for column in numbers):
            self.reasons.append("Of equally distant neighbours, the libraries take different ones.")

    def _svm(self, call: Call) -> Call:
        if call.params.get("C") == np.inf:
            call.params["C"] = 1e6
            self.reasons.append("A very large C stands in for a hard margin.")
        if not call.params.pop("probability", False):
            return call
        self.reasons.append("The libraries turn scores into probabilities differently.")
        params = {"ensemble": False} | self._few_folds()
        return Call("calibration", "CalibratedClassifierCV", params, [call])

    def _neural_network(self, call: Call) -> None:
        self.reasons.append(_RANDOM)

    def _tree(self, call: Call) -> None:
        self._chosen(call, "ccp_alpha", ("cv",))
        call.params.setdefault("random_state", 0)
        if len(self.fit.terms) > 1 or self.data.classify:
            self.reasons.append("Of equally good splits, scikit-learn takes a random one.")
        if self.data.gaps.any():
            self.reasons.append("The libraries' trees treat missing values differently.")
        if call.params.pop("categorical_features", None):
            self.needs_one_hot = True
            self.reasons.append("scikit-learn's trees need categories as 0/1 columns.")

    def _ensemble(self, call: Call) -> None:
        if call.name.startswith(("RandomForest", "Bagging")):
            self.reasons.append(_RANDOM)
        if call.name == "RandomForestRegressor":
            call.params.setdefault("max_features", 1 / 3)
        if call.name.startswith(("AdaBoost", "GradientBoosting")):
            self.needs_filling = True
            self._drop(call, "class_weight")
        if call.name.startswith("Hist"):
            self._histograms(call)
        elif call.name.startswith(("RandomForest", "GradientBoosting")):
            self._tree(call)
            if call.params.get("subsample") or call.params.get("loss"):
                self.reasons.append("The libraries sample rows and take quantiles differently.")
        elif call.name.startswith("Stacking"):
            folds = call.params["cv"]
            folds.args = [self._few_folds().get("cv", folds.args[0])]
            self.reasons.append("The libraries' last models, which weigh the members, differ.")

    def _histograms(self, call: Call) -> None:
        self.reasons.append("The libraries bin the columns and break ties differently.")
        if any(
            len(self.data.fields[c].labels) > _MOST_CODES for c in self.data.columns("category")
        ):
            self._tree(call)

    def _few_folds(self) -> dict[str, Any]:
        """scikit-learn does not lower the number of inner folds for a small class."""
        if not self.data.classify:
            return {}
        fewest = int(np.unique(self.data.training[1], return_counts=True)[1].min())
        fewest -= self.validates
        return {"cv": max(fewest, 2)} if fewest < 5 else {}
