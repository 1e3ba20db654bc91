"""Work out why Newton's method found no minimum, and say what to do about it."""

import bisect
from collections.abc import Iterable

import numpy as np

from logitlab.fitting.inputs import Features
from logitlab.fitting.newton import MAX_INFLATION, NoMinimum, Start, invert, newton
from logitlab.fitting.objective import Objective
from logitlab.fitting.start import plain_start
from logitlab.functions import Floats

PENALISE = "standardise the columns and pass l2, such as l2=0.01"


class SeparationError(ValueError):
    """A boundary puts no example on its wrong side, so no best weights exist."""


def explain(failure: NoMinimum, objective: Objective, features: Features) -> ValueError:
    features.require_finite()

    def listed(columns: Iterable[int]) -> str:
        return ", ".join(repr(features.names[j]) for j in sorted(columns))

    def separated(cause: str) -> SeparationError:
        return SeparationError(
            f"No best fit exists: the classes are separated {cause}. Some boundary has no example "
            "on its wrong side, so larger weights always fit better. Check that no column gives "
            f"the label away. To fit anyway, {PENALISE}."
        )

    hessian = objective.expand(np.zeros_like(objective.penalty))[2]
    if constant := np.flatnonzero(hessian.diagonal()[1:] == 0).tolist():
        return ValueError(
            f"X is constant in {listed(constant)}, which cannot be told from the bias that fit "
            "adds itself. Drop what is constant, or pass l2."
        )
    if not objective.penalised and (alone := _separating_alone(objective)):
        return separated(f"by {listed(alone)}" + ", each on its own" * (len(alone) > 1))
    if failure.escape is not None:
        together = _separating_together(objective, failure.escape)
        return separated(f"by a combination of {listed(together)}")
    if np.isfinite(hessian).all() and invert(hessian)[1] > MAX_INFLATION[np.float64] / 10:
        return ValueError(
            f"The columns {listed(_collinear(hessian))} are collinear: with the bias, some of them "
            "determine another (to 6 digits or more), so their weights cannot be told apart. Drop "
            f"one (for categories, one level of each), or {PENALISE}."
        )
    return ValueError(
        "The fit did not converge: the classes are all but separated, or a few values are vastly "
        f"larger than the rest of their column. Look for such values, or {PENALISE}."
    )


def _separating_alone(objective: Objective) -> list[int]:
    found = []
    for j, column in enumerate(objective.X.T):
        yes, no = column[objective.signs > 0], column[objective.signs < 0]
        upwards, downwards = no.max() <= yes.min(), yes.max() <= no.min()
        if upwards != downwards:  # both hold for a constant column
            found.append(j)
    return found


def _separating_together(objective: Objective, escape: Floats) -> list[int]:
    """Return as few of the columns that matter most to `escape` as still separate the classes."""
    ranked = np.argsort(-np.abs(escape[1:] * objective.scaling.spread)).tolist()

    def enough(count: int) -> bool:
        fewer = Objective.of(objective.X[:, ranked[:count]], objective.signs, objective.counts, 0)
        try:
            newton(fewer, Start(plain_start(fewer)))
        except NoMinimum as failure:
            return failure.escape is not None
        return False

    return ranked[: bisect.bisect_left(range(len(ranked)), True, lo=2, key=enough)]


def _collinear(hessian: Floats) -> list[int]:
    """Return the columns that take part in the Hessian's flattest directions."""
    size = np.sqrt(hessian.diagonal())
    curvatures, directions = np.linalg.eigh(hessian / size / size[:, None])
    flat = directions[1:, curvatures <= max(curvatures[0], 1e-12)]
    share = np.linalg.norm(flat, axis=1)
    return np.flatnonzero(share > 1e-5 * share.max()).tolist()
