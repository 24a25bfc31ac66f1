"""What the iterative solvers minimise: a mean loss, and a penalty that spares the intercept.

    f = Σ shareᵢ·L(yᵢ, wᵀxᵢ + b) + l1·‖w‖₁ + (l2 / 2)·‖w‖₂²

It is written in the design's parameters θ_j = w_j·scale_j, so each term has its own l1 and l2.
"""

import numpy as np

from pyml.arrays import Labels, Matrix, Vector
from pyml.linear_model.design import Design, row_blocks
from pyml.losses import SlopedLoss, SoftmaxLoss, SquaredLoss


class Objective:
    def __init__(
        self, design: Design, y: Labels, loss: SlopedLoss, l1: float = 0.0, l2: float = 0.0
    ) -> None:
        self.design, self.y, self.loss = design, y, loss
        # A numeric target is standardised too, so that tolerances mean the same in any unit.
        self.y_centre, self.y_scale = 0.0, 1.0
        if isinstance(loss, SquaredLoss):
            self.y_centre = float(design.shares @ y) * design.has_intercept
            spread = np.hypot.reduce((y - self.y_centre) * np.sqrt(design.shares), initial=0)
            self.y_scale = float(spread) or 1.0
            self.y = (y - self.y_centre) / self.y_scale
        self.set_penalty(l1, l2)

    def set_penalty(self, l1: float, l2: float) -> None:
        per_term = np.zeros(self.design.terms)
        per_term[1:] = 1 / np.maximum(self.design.scale, 1e-100)
        self.has_l1, self.has_l2 = l1 > 0, l2 > 0
        self.l1: Vector = l1 / self.y_scale * per_term
        self.l2: Vector = l2 * per_term**2

    def zeros(self) -> Matrix:
        return np.zeros((*self.loss.score_shape, self.design.terms))

    def best_constant(self) -> Matrix:
        """The best θ that ignores the columns."""
        theta = self.zeros()
        if self.design.has_intercept:
            theta[..., 0] = self.loss.best_constant(self.y, self.design.shares)
        return theta

    def evaluate(self, theta: Matrix) -> tuple[float, Matrix]:
        """f(θ), and the rows' scores."""
        scores = self.design.scores(theta)
        value = float(self.design.shares @ self.loss.value(self.y, scores))
        if self.has_l2:
            value += float(np.vdot(self.l2 * theta, theta)) / 2
        return value + self.l1_penalty(theta), scores

    def at_coefficients(self, coefs: Matrix, intercepts: Matrix) -> Vector:
        """f for each of a stack of w and b, all in the units of X and y."""
        design, shape = self.design, self.loss.score_shape
        first = intercepts - self.y_centre + coefs @ design.centre
        thetas = np.concatenate([first[..., None], coefs * design.scale], axis=-1) / self.y_scale
        thetas, values = thetas.reshape(-1, *shape, design.terms), np.empty(len(coefs))
        for block in row_blocks(len(thetas), len(self.y) + design.terms, at_least=1):
            part = thetas[block]
            scores = design.scores(part.reshape(-1, design.terms)).reshape(-1, *shape)
            losses = self.loss.value(self.y.repeat(len(part)), scores).reshape(-1, len(part))
            penalties = np.abs(part) @ self.l1 + part**2 @ self.l2 / 2
            values[block] = design.shares @ losses + penalties.reshape(len(part), -1).sum(axis=1)
        return values * self.y_scale * self.y_scale

    def l1_penalty(self, theta: Matrix) -> float:
        return float((np.abs(theta) @ self.l1).sum()) if self.has_l1 else 0.0

    def loss_gradient(self, scores: Matrix) -> Matrix:
        """The gradient of the mean loss, without the penalty."""
        return self.design.average(self.loss.gradient(self.y, scores))

    def coefficients(self, theta: Matrix) -> tuple[Matrix, Vector]:
        """w and b in the units of X and y, for a stack of θ."""
        coef, intercept = self.design.coefficients(theta * self.y_scale)
        if isinstance(self.loss, SoftmaxLoss):
            # Adding the same to every class's score changes nothing, so make them sum to zero.
            intercept -= intercept.sum(axis=-1, keepdims=True) / self.loss.classes
            if not self.has_l1:
                coef -= coef.sum(axis=-2, keepdims=True) / self.loss.classes
        return coef, intercept + self.y_centre


def soft_threshold(values: Matrix, amounts: Matrix) -> Matrix:
    """Move each value towards zero by its amount, and stop there. This is how L1 makes zeros."""
    return np.asarray(values - np.minimum(np.maximum(values, -amounts), amounts))
