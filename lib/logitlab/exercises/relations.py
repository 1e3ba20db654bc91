"""Put into words how wrong numbers relate to the right ones: a sign, a factor, a swap."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from logitlab.functions import Floats, sigmoid

# Each takes the right result and the case's number of examples, and gives the wrong result.
Change = Callable[[Floats, int], Floats]

SCALINGS: list[tuple[Change, str]] = [
    (lambda r, n: -r, "has the right size and the wrong sign. Look for a lost minus, or a "
     "subtraction the wrong way round."),
    (lambda r, n: r * n, "is n times too large, for n examples. Is there a sum where a mean "
     "belongs?"),
    (lambda r, n: r / n, "is n times too small, for n examples. Is there a mean where a sum "
     "belongs, or a second division by n?"),
    (lambda r, n: -r * n, "has the wrong sign, and is a sum over the examples in place of a mean."),
    (lambda r, n: r * 2, "is 2 times what it should be. Look for an extra 2, or a missing half."),
    (lambda r, n: r / 2, "is half what it should be. Look for a missing factor of 2."),
]  # fmt: skip
# Few enough that a lone number seldom fits one by chance.
COMMON: list[tuple[Change, str]] = [
    SCALINGS[0],
    (lambda r, n: r * 100, "is a percentage. Give it as a share of 1."),
    (lambda r, n: r / np.log(10), "uses logarithms to base 10. Ours are natural: np.log."),
    (lambda r, n: r / np.log(2), "uses logarithms to base 2. Ours are natural: np.log."),
    (lambda r, n: 1 - r, "is 1 minus the right one. Check which class or outcome it is about."),
    (lambda r, n: 1 / r, "is 1 over the right one. A ratio is upside down."),
    (lambda r, n: np.flip(r), "has the right numbers in the wrong order."),
]
OTHERS: list[tuple[Change, str]] = [
    (lambda r, n: r + 1, "is 1 too large. Check where you start counting, and how you round."),
    (lambda r, n: r - 1, "is 1 too small. Check where you start counting, and how you round."),
    (lambda r, n: np.abs(r), "has lost its sign. Some of the right values are negative."),
    (lambda r, n: r**2, "is the square of the right one. Is a square root missing?"),
    (lambda r, n: np.sqrt(r), "is the square root of the right one. Is a square missing?"),
    (lambda r, n: np.log(r), "is the logarithm of the right one. Undo it with np.exp."),
    (lambda r, n: np.exp(r), "is e to the power of the right one. Is a logarithm missing?"),
    (lambda r, n: sigmoid(r), "is the sigmoid of the right one: a probability, for a score."),
    (lambda r, n: np.log(r / (1 - r)), "is log-odds. Turn it into a probability with the sigmoid."),
    (lambda r, n: r / (1 - r), "is odds. Turn it into a probability."),
    (lambda r, n: r.T, "is the transpose of the right one: its rows should be columns."),
    (lambda r, n: np.roll(r, -1), "has the right numbers, but the last of them should come first."),
    (lambda r, n: np.trunc(r), "has lost its decimals. Look for //, int, or an array of integers."),
    (lambda r, n: np.array(r.sum()), "adds up numbers that should be returned one by one."),
    (lambda r, n: np.array(r.mean()), "averages numbers that should be returned one by one."),
]


def relation(
    given: Sequence[Floats],
    right: Sequence[Floats],
    sizes: Sequence[int],
    close: Callable[[Floats, Floats], bool],
    changes: Sequence[tuple[Change, str]],
) -> str:
    """Return the words of the first change that turns every right result into the given one."""
    with np.errstate(all="ignore"):
        for change, words in changes:
            changed = [change(r, n) for r, n in zip(right, sizes, strict=True)]
            if all(close(c, r) for c, r in zip(changed, right, strict=True)):
                continue  # such as the reverse of one number
            if all(
                np.isfinite(c).all() and close(g, c) for g, c in zip(given, changed, strict=True)
            ):
                return words
    return ""


def fitted_changes(
    given: Sequence[Floats], right: Sequence[Floats]
) -> Iterator[tuple[Change, str]]:
    """Yield the factor and the shift that fit best, if there are enough numbers to test them."""
    ours, theirs = (np.concatenate([part.ravel() for part in side]) for side in (given, right))
    if ours.shape != theirs.shape or len(np.unique(theirs[theirs != 0])) < 2:
        return
    factor, shift = ours @ theirs / (theirs @ theirs), np.mean(ours - theirs)
    if abs(factor - 1) > 1e-4 and factor:
        yield lambda r, n: factor * r, f"is {factor:.6g} times what it should be, on every input."
    if abs(shift) > 1e-4:
        yield lambda r, n: r + shift, f"is off by the same amount, {shift:.6g}, on every input."
