"""Time `fit` beside its peers, then measure its memory and how it grows with the rows.

python -m benchmarks.fit [--shapes 5000x10 100000x20] [--seed 1]
"""

import argparse
import bisect
import math
import time
import tracemalloc
import warnings
from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

import pandas as pd

from benchmarks.peers import PEERS, Peer
from benchmarks.tables import KINDS, make_table
from logitlab import bce_loss, fit
from logitlab.functions import Floats, add_bias

SHAPES = ["200x2", "1000x10", "5000x10", "20000x50", "100000x20", "1000000x20", "100000x200"]
TOLERANCES = [10 ** (-half / 2) for half in range(-2, 19)]
CLOSE_ENOUGH = 1e-8


def best_times(*calls: Callable[[], Any]) -> list[float]:
    """Return each call's shortest time. They take turns, so a slow spell hits them all."""
    best = [math.inf] * len(calls)
    for _, (index, call) in product(range(3), enumerate(calls)):
        time.sleep(0.15)  # the last solver's threads spin for a while, and would slow this one
        turn_ends = time.perf_counter() + 0.15
        while (began := time.perf_counter()) < turn_ends:
            call()
            best[index] = min(best[index], time.perf_counter() - began)
    return best


def loosest_tolerance(peer: Peer, X: Floats, y: Floats, optimum: float) -> float | None:
    with_bias = add_bias(X)

    def close_enough(tol: float) -> bool:
        excess = bce_loss(peer(X, y, tol), with_bias, y) - optimum
        assert excess > -1e-12, "a peer found a lower loss than fit did"
        return excess <= CLOSE_ENOUGH

    index = bisect.bisect_left(TOLERANCES, True, key=close_enough)
    return TOLERANCES[index] if index < len(TOLERANCES) else None


def compare(n: int, d: int, kind: str, seed: int) -> str:
    X, y = make_table(n, d, kind, seed)
    optimum = bce_loss(fit(X, y).weights, add_bias(X), y)
    tolerances = {name: loosest_tolerance(peer, X, y, optimum) for name, peer in PEERS.items()}
    peers = {name: partial(PEERS[name], tol=tol) for name, tol in tolerances.items() if tol}
    solvers: dict[str, Callable[..., Any]] = {"fit": fit, **peers}
    on_array, on_frame = (
        best_times(*(partial(solver, table, labels) for solver in solvers.values()))
        for table, labels in ((X, y), (pd.DataFrame(X).add_prefix("x"), pd.Series(y)))
    )
    texts = {
        name: f"{1000 * t:,.{2 * (t < 0.01)}f}" for name, t in zip(solvers, on_array, strict=True)
    }
    cells = [texts.get(name, "–") for name in ("fit", *PEERS)]
    ratios = [f"**{min(others) / ours:.1f}**" for ours, *others in (on_array, on_frame)]
    return f"| {n:,} × {d} | {kind} | {' | '.join(cells + ratios)} |"


def growth(n: int, d: int, seed: int) -> str:
    X, y = make_table(n, d, "independent", seed)
    tracemalloc.start()
    fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return (
        f"| {n:,} × {d} | {1000 * best_times(partial(fit, X, y))[0]:.1f} | {peak / X.nbytes:.0%} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shapes", nargs="+", default=SHAPES)
    parser.add_argument("--kinds", nargs="+", default=KINDS, choices=KINDS)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    warnings.simplefilter("ignore")  # peers warn at the tolerances that we then reject

    print(f"| Table | Columns | `fit` | {' | '.join(PEERS)} | Ratio, array | Ratio, frame |")
    print("|---|---|" + "--:|" * (len(PEERS) + 3))
    for shape, kind in product(options.shapes, options.kinds):
        n, d = map(int, shape.split("x"))
        print(compare(n, d, kind, options.seed), flush=True)
    print("\n| Table | `fit`, ms | Extra memory, as a share of X |\n|---|--:|--:|")
    for n in (50_000, 500_000, 5_000_000):
        print(growth(n, 20, options.seed), flush=True)


if __name__ == "__main__":
    main()
