"""The summed, penalised cross-entropy of a table, worked out a block of rows at a time.

A block stays in the processor's cache while we use it several times, and X is never copied whole.
Labels are signs, so a row's *margin*, sign × score, is positive when it is classified correctly.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from logitlab.fitting.scaling import Scaling
from logitlab.functions import Floats, add_bias, sigmoid
from logitlab.losses import cross_entropies

# Large enough for NumPy to share a product between cores, and small enough for the cache.
BLOCK_CELLS, BLOCK_ROWS = 2**19, 2**15


@dataclass(frozen=True, eq=False)
class Objective:
    X: Floats  # without the ones column
    signs: NDArray[np.int8]
    counts: Floats | None
    scaling: Scaling
    penalty: Floats  # each weight's λ, on the scale of the summed loss

    @classmethod
    def of(
        cls, X: Floats, signs: NDArray[np.int8], counts: Floats | None, l2: float
    ) -> "Objective":
        scaling, penalty = Scaling.of(X, counts), np.zeros(X.shape[1] + 1)
        if counts is not None:
            signs = signs * (counts > 0)  # a row that counts for nothing is on neither side
        objective = cls(X, signs, counts, scaling, penalty)
        if l2:
            penalty[1:] = objective.total * l2 / scaling.unit / scaling.unit
        return objective

    @cached_property
    def total(self) -> float:
        """The number of rows, with their counts."""
        return len(self.X) if self.counts is None else float(self.counts.sum())

    @property
    def penalised(self) -> bool:
        return bool(self.penalty.any())

    def blocks(self, w: Floats) -> Iterator["Block"]:
        n, d = self.X.shape
        size = min(BLOCK_CELLS // d, BLOCK_ROWS, max(n // 10, 2**13))
        for first in range(0, n, size):
            rows = slice(first, first + size)
            X, signs = self.scaling.apply(self.X[rows]), self.signs[rows].astype(float)
            counts = None if self.counts is None else self.counts[rows]
            yield Block(X, signs, counts, margins=signs * (X @ w[1:] + w[0]))

    def gradient(self, w: Floats) -> Floats:
        gradient = self.penalty * w
        for block in self.blocks(w):
            block.add_gradient(gradient)
        return gradient

    def expand(self, w: Floats, precision: type = np.float64) -> tuple[float, Floats, Floats]:
        """Return the loss, gradient and Hessian at `w`. `precision` is for the Hessian alone."""
        loss, gradient, hessian = self.penalty_at(w), self.penalty * w, np.diag(self.penalty)
        for block in self.blocks(w):
            loss += block.counted(cross_entropies(block.margins, 1.0)).sum()
            block.add_gradient(gradient)
            # Xᵀ diag(v) X is AᵀA for A = √v X, and NumPy computes only half of such a product.
            root: Floats = block.root_curvatures().astype(precision, copy=False)
            A: Floats = block.X.astype(precision)
            A *= root[:, None]
            hessian[0, 0] += root @ root
            hessian[0, 1:] += root @ A
            hessian[1:, 1:] += A.T @ A
        hessian[1:, 0] = hessian[0, 1:]
        return float(loss), gradient, hessian

    def hessian_along(self, w: Floats, directions: Floats) -> Floats:
        """Return DᵀHD for the loss's Hessian H, without the rounding error of forming H."""
        parts = (add_bias(b.X) @ directions * b.root_curvatures()[:, None] for b in self.blocks(w))
        return sum((A.T @ A for A in parts), np.zeros_like(directions))

    def penalty_at(self, w: Floats) -> float:
        return float(self.penalty @ w**2) / 2

    def margin_range(self, w: Floats) -> tuple[float, float]:
        """Return the smallest and the largest margin that `w` gives any row."""
        low, high = np.inf, -np.inf
        for block in self.blocks(w):
            low, high = min(block.margins.min(), low), max(block.margins.max(), high)
        return low, high


@dataclass(eq=False)
class Block:
    """Some rows, and their margins under the current weights."""

    X: Floats
    signs: Floats
    counts: Floats | None
    margins: Floats

    @cached_property
    def misses(self) -> Floats:
        """The probability that each row gives to the label that it does not have."""
        return sigmoid(-self.margins)

    def counted(self, values: Floats) -> Floats:
        return values if self.counts is None else values * self.counts

    def add_gradient(self, gradient: Floats) -> None:
        pulls = self.counted(self.signs * self.misses)  # y − ŷ
        gradient[0] -= pulls.sum()
        gradient[1:] -= pulls @ self.X

    def root_curvatures(self) -> Floats:
        return np.sqrt(self.counted(self.misses * (1 - self.misses)))
