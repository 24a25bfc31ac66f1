"""The multi-layer perceptron: a linear model on features that are themselves learned.

    f(x) = φ(… φ(xW₁ + b₁) …)W_L + b_L          minimise  (Σ L(yᵢ, f(xᵢ)) + ½α‖W‖²) / n

L is the log loss for classes and half the squared error for numbers. With mini-batches, n is the
size of the batch. The objective is not convex, so the result depends on `random_state`.
"""

import copy
import math
import warnings
from collections.abc import Callable
from dataclasses import field
from functools import partial
from typing import Annotated, Any, Self, TypeAlias

import numpy as np

from pyml.arrays import Data, Labels, Matrix
from pyml.base import ProbabilisticClassifier, Regressor, is_classifier
from pyml.exceptions import ConvergenceWarning
from pyml.losses import SlopedLoss, SoftmaxLoss, SquaredLoss, log_loss_for, weighted_mean
from pyml.metrics import r2_score
from pyml.model_selection import train_test_split
from pyml.neural_network.network import ActivationName, Network, forward, rows_per_block
from pyml.neural_network.training import Examples, History, Trainer
from pyml.parameters import Count, NonNegative, Range, Seed, Whole, check_parameter, estimator
from pyml.validation import check_targets, check_weights, count_rows

# Called with a copy of the network before the first epoch, and after each.
Monitor: TypeAlias = Callable[[Any], None] | None


@estimator
class MultilayerPerceptron(Trainer):
    hidden_layer_sizes: Any = field(default=(100,), kw_only=False)
    activation: ActivationName = field(default="relu", kw_only=False)
    alpha: NonNegative = 1e-4
    early_stopping: bool = False
    validation_fraction: Annotated[float, Range(0, 1, "()")] = 0.1
    random_state: Seed = None
    verbose: bool | Whole = False

    def hidden_activations(self, X: Data) -> list[Matrix]:
        """What each hidden layer puts out, (rows, units)."""
        return forward(self._check_query(X), self.coefs_, self.intercepts_, self.activation)[1:-1]

    def _fit(
        self, X: Matrix, y: Labels, sample_weight: Data, loss: SlopedLoss, monitor: Monitor
    ) -> None:
        weights = check_weights(sample_weight, len(X))
        examples = Examples(X, y, weights).take(weights.nonzero()[0])
        outputs = loss.classes if isinstance(loss, SoftmaxLoss) else 1
        sizes = [X.shape[1], *self._hidden_sizes(), outputs]
        rng = np.random.default_rng(self.random_state)
        network = Network(sizes, self.activation, loss, self.alpha)
        network.randomise(rng)

        validate = None
        if self.early_stopping and self.solver != "lbfgs":
            examples, held_out = self._hold_out(examples, rng)
            validate = partial(self._validate, held_out)
        self.coefs_, self.intercepts_ = network.coefs, network.intercepts

        def watch() -> None:
            if monitor:
                monitor(copy.deepcopy(self))

        watch()
        with np.errstate(over="ignore", invalid="ignore"):  # divergence is reported below
            if self.solver == "lbfgs":
                history = self._train_on_all_rows(network, examples, watch)
            else:
                history = self._train_in_batches(network, examples, rng, validate, watch)
        self.n_layers_, self.n_outputs_ = len(sizes), outputs
        self._record(history, len(examples.y))

    def _hidden_sizes(self) -> list[int]:
        given = self.hidden_layer_sizes
        sizes = list(given) if np.iterable(given) else [given]
        for size in sizes:
            check_parameter("A size in hidden_layer_sizes", size, Count)
        return [int(size) for size in sizes]

    def _hold_out(self, examples: Examples, rng: np.random.Generator) -> tuple[Examples, Examples]:
        rows = len(examples.y)
        if not 2 <= math.ceil(self.validation_fraction * rows) < rows:
            raise ValueError(
                f"early_stopping needs at least 2 rows to validate on and 1 to train on, but "
                f"validation_fraction is {self.validation_fraction:g} of {count_rows(rows)}. "
                "Change it, add rows, or turn early_stopping off."
            )
        train, test = train_test_split(
            np.arange(rows),
            test_size=self.validation_fraction,
            random_state=rng,
            stratify=examples.y if is_classifier(self) else None,
        )
        return examples.take(train), examples.take(test)

    def _validate(self, held_out: Examples) -> float:
        raise NotImplementedError

    def _record(self, history: History, rows: int) -> None:
        self.loss_curve_, self.n_iter_ = history.losses, len(history.losses)
        self.loss_ = history.losses[-1] if history.losses else math.inf
        self.best_loss_ = None if history.scores else min(history.losses, default=math.inf)
        self.validation_scores_ = history.scores or None
        self.best_validation_score_ = max(history.scores, default=None)
        self.t_ = self.n_iter_ * rows
        if history.outcome == "diverged":
            message = (
                f"Training diverged: the loss grew with learning_rate_init="
                f"{self.learning_rate_init:g}. Lower it, or scale the data with StandardScaler."
            )
        elif history.outcome == "unfinished":
            message = (
                f"The network has not converged after max_iter={self.max_iter} passes over the "
                "data. Raise max_iter, or scale the columns with StandardScaler."
            )
        else:
            return
        warnings.warn(message, ConvergenceWarning, stacklevel=4)

    def _raw(self, X: Matrix) -> Matrix:
        step = rows_per_block(self.coefs_)
        starts = range(0, len(X), step)
        return np.concatenate([self._finish(X[start : start + step], 0) for start in starts])

    def _finish(self, inputs: Matrix, depth: int) -> Matrix:
        """The scores, from what enters the layer at this depth."""
        output = forward(inputs, self.coefs_[depth:], self.intercepts_[depth:], self.activation)[-1]
        return output[:, 0] if output.shape[1] == 1 else output


@estimator
class MLPClassifier(MultilayerPerceptron, ProbabilisticClassifier):
    def fit(self, X: Data, y: Data, sample_weight: Data = None, monitor: Monitor = None) -> Self:
        X = self._start_fit(X)
        codes = self._read_labels(y, len(X))
        self._fit(X, codes, sample_weight, log_loss_for(len(self.classes_)), monitor)
        self.out_activation_ = "logistic" if len(self.classes_) == 2 else "softmax"
        return self

    def _finish(self, inputs: Matrix, depth: int) -> Matrix:
        scores = super()._finish(inputs, depth)
        return scores[:, None] if len(self.classes_) == 1 else scores

    def _validate(self, held_out: Examples) -> float:
        X, codes, weights = held_out
        return weighted_mean(self._codes_from(self._raw(X)) == codes, weights)


@estimator
class MLPRegressor(MultilayerPerceptron, Regressor):
    def fit(self, X: Data, y: Data, sample_weight: Data = None, monitor: Monitor = None) -> Self:
        X = self._start_fit(X)
        self._fit(X, check_targets(y, len(X)), sample_weight, SquaredLoss(scale=0.5), monitor)
        self.out_activation_ = "identity"
        return self

    def _validate(self, held_out: Examples) -> float:
        X, y, weights = held_out
        return r2_score(y, self._raw(X), sample_weight=weights)
