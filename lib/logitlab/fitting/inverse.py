"""Invert a Hessian, as a root R with H⁻¹ = RRᵀ, which keeps twice the digits that H⁻¹ would."""

import numpy as np

from logitlab.fitting.objective import Objective
from logitlab.functions import Floats

# Inverting a Hessian multiplies its rounding error by its inflation.
MAX_INFLATION = 1e13  # past this, too few digits are left to step with
SHARP_INFLATION = 1e8  # past this, too few are left for standard errors


def inverse_root(hessian: Floats, limit: float = MAX_INFLATION) -> Floats | None:
    """Return the root, or `None` if the Hessian is too nearly singular."""
    try:
        root = np.linalg.inv(np.linalg.cholesky(hessian).T)
    except np.linalg.LinAlgError:
        return None
    return root if inflation(hessian, root) < limit else None


def inflation(hessian: Floats, root: Floats) -> float:
    """Return 1 for unrelated columns, and a huge number for collinear ones, whatever the units."""
    return (np.vecdot(root, root) * hessian.diagonal()).max()


def sharpened(objective: Objective, w: Floats, hessian: Floats, root: Floats) -> Floats:
    """Mend a rough root, by taking the Hessian again along axes that make it nearly I."""
    if objective.penalised or inflation(hessian, root) < SHARP_INFLATION:
        return root
    return root @ np.linalg.inv(np.linalg.cholesky(objective.hessian_along(w, root)).T)
