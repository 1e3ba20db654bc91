"""Centre and rescale the columns when their units or origin would cost digits."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from logitlab.functions import Floats

GOLDEN_RATIO = (1 + 5**0.5) / 2


@dataclass(frozen=True, eq=False)
class Scaling:
    """The solver sees (X − centre) / unit. For most tables that is X itself, and costs nothing."""

    centre: Floats
    unit: Floats
    spread: Floats  # of each column as the solver sees it
    needed: bool

    @classmethod
    def of(cls, X: Floats, counts: Floats | None) -> "Scaling":
        # Only the rough size matters, so quartiles of a few rows do. They also ignore outliers.
        rows = spread_out_rows(len(X), 64)
        if counts is not None and not counts[rows].all():
            counted = np.flatnonzero(counts)
            rows = counted[spread_out_rows(len(counted), 64)]
        ordered = np.sort(X[rows], axis=0)
        low, centre, high = ordered[[len(rows) // 4, len(rows) // 2, 3 * len(rows) // 4]]
        spread = high - low
        for j in (spread == 0).nonzero()[0]:
            spread[j] = np.ptp(X[:: len(X) // 4096 + 1, j]) or np.ptp(X[:, j])
        ones = np.ones(len(spread))
        if ((abs(centre) <= 10 * spread) & (1e-6 < spread) & (spread < 1e6)).all():
            return cls(0 * ones, ones, spread, needed=False)
        return cls(centre, np.where(spread == 0, 1, spread), ones, needed=True)

    def apply(self, X: Floats) -> Floats:
        if not self.needed:
            return X
        centred = X - self.centre
        centred /= self.unit
        return centred

    def undo(self, w: Floats, covariance: Floats) -> tuple[Floats, Floats]:
        """Return the weights and their standard errors for the columns as they were given."""
        if not self.needed:
            return w, np.sqrt(covariance.diagonal())
        to_bias = np.append(1, -self.centre / self.unit)
        weights = np.append(to_bias @ w, w[1:] / self.unit)
        errors = np.sqrt(covariance.diagonal()[1:]) / self.unit
        return weights, np.append(np.sqrt(to_bias @ covariance @ to_bias), errors)


def spread_out_rows(n: int, count: int) -> NDArray[np.intp]:
    """Pick one row from each of `count` equal stretches, out of step with any repeating pattern."""
    stretch = np.arange(min(n, count))
    offset = np.modf(stretch * GOLDEN_RATIO)[0] if count < n else 0
    return ((stretch + offset) * (n / len(stretch))).astype(np.intp)
