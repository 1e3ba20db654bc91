"""Exercises for chapter 1, gradient descent on a parabola."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from logitlab import gradient_descent
from logitlab.exercises.exercise import (
    Case,
    Edge,
    Exercise,
    Formula,
    FunctionExercise,
    Mistake,
    NumberExercise,
)
from logitlab.functions import Floats

Curve = Callable[[Any], Any]


parabola_slope = Formula("lambda x: 2 * (x - 1)")
valleys = Formula("lambda x: x**4 - 4 * x**2 + x")
valleys_slope = Formula("lambda x: 4 * x**3 - 8 * x + 1")
mirrored_valleys = Formula("lambda x: x**4 - 4 * x**2 - x")
mirrored_slope = Formula("lambda x: 4 * x**3 - 8 * x - 1")
raised_valleys = Formula("lambda x: x**4 - 4 * x**2 + x + 2000")
cubic = Formula("lambda x: x**3 - 3 * x")
cubic_slope = Formula("lambda x: 3 * x**2 - 3")
hump_slope = Formula("lambda x: x**3 - x")
tilted_bowl = Formula("lambda w: w[0] ** 2 + 3 * w[0] * w[1] + w[1] ** 4")
ripples = Formula("lambda w: np.sum(np.sin(3 * w)) + np.prod(w)")
bowl_gradient = Formula("lambda w: 2 * w")


class TwoUpdates(NumberExercise):
    name = "two-updates"
    title = "Two updates by hand"
    level, kind = "warm-up", "predict"
    answer = "position"
    prompt = r"""
        Gradient descent starts at $x = 6$ on the curve $q(x) = (x + 2)^2$, with $\eta = 0.25$.
        Where is it after two updates? Work it out on paper first.
    """
    hint = "The derivative is $q'(x) = 2(x + 2)$. Compute it afresh after the first update."
    explanation = r"""
        The slope at 6 is 16, so the first update moves 4 to the left and lands on 2. The slope
        there is 8, so the second moves 2 and lands on 0. The curvature is 2, which makes the
        factor $1 - 2\eta = 0.5$: the distance to the minimum at $-2$ went from 8 to 4 to 2.
    """

    @staticmethod
    def solution() -> float:
        x = 6.0
        for _ in range(2):
            x = x - 0.25 * 2 * (x + 2)
        return x

    mistakes = [
        Mistake(2, "That is the position after one update. Take a second from there."),
        Mistake(-2, "You used the first slope twice. The slope changes when x does."),
        Mistake(16, "You added the slope, and went uphill. An update subtracts it."),
        Mistake(2.5, "The derivative of a square has a factor of 2, which you left out."),
        Mistake(-1, "That is the position after three updates. The start does not count as one."),
        Mistake(
            1.5, "You took the slope to be 2x. The whole bracket is squared, so it stays whole."
        ),
        Mistake(
            3, "Check the sign inside the bracket. This curve has its minimum at −2, not at 2."
        ),
        Mistake(-26, "You stepped by the curve's height, q(x). An update uses its slope."),
        Mistake(6, "That is where it began. Did you multiply each slope by the learning rate?"),
        Mistake(0.75, "The slope is not 2x + 2. The 2 in front multiplies the whole bracket."),
        Mistake(
            4,
            "That is the length of the first step. The question asks for the position after two.",
        ),
    ]

    @staticmethod
    def facts() -> None:
        path = gradient_descent(lambda x: 2 * (x + 2), 6, lr=0.25, max_steps=2)
        assert list(path.points) == [6, 2, 0]
        assert np.allclose((path.points[1:] + 2) / (path.points[:-1] + 2), 0.5)


def _repeating(update: Callable[..., float], extra: int = 0) -> Callable[..., float]:
    """Make an answer that repeats `update(slope, x, lr)`."""

    def descend(slope: Curve, x: float, lr: float, updates: int) -> float:
        for _ in range(updates + extra):
            x = update(slope, x, lr)
        return x

    return descend


class Descend(FunctionExercise):
    name = "descend"
    title = "The loop from memory"
    level, kind = "warm-up", "implement"
    answer = "descend"
    forbids_calling = ["gradient_descent"]
    prompt = """
        Without looking back, write `descend(slope, x, lr, updates)`. It makes exactly `updates`
        updates from the number `x`, and returns where it ends. `slope` is a function: `slope(x)`
        is the derivative at `x`. Write the loop yourself, without calling `gradient_descent`.
    """
    hint = "`for _ in range(updates):` repeats its body. Call `slope` inside the loop."
    explanation = """
        The slope is asked for inside the loop, since each update needs the slope at the place that
        the last one reached. With `updates = 0` the body never runs and the start comes back.
    """

    @staticmethod
    def solution(slope: Curve, x: float, lr: float, updates: int) -> float:
        for _ in range(updates):
            x = x - lr * slope(x)
        return x

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (parabola_slope, 5.0, 0.25, 2),
            (parabola_slope, rng.normal(), 0.8, 7),
            (valleys_slope, 0.5, 0.01, 5),
            Edge(
                parabola_slope,
                -3.0,
                0.1,
                0,
                hint="With updates = 0 nothing should move, and the start comes back. Do you "
                "update before the loop, or return a name that is set only inside it?",
            ),
            Edge(
                hump_slope,
                1e-13,
                0.9,
                40,
                hint="This run starts almost on top of a hump, so its first steps are tiny and "
                "then grow. Make every update: do not stop at a small step, or round x.",
            ),
        ]

    mistakes = [
        Mistake(
            _repeating(lambda slope, x, lr: x + lr * slope(x)),
            "You are climbing. The slope points uphill, so an update subtracts it.",
        ),
        Mistake(
            lambda slope, x, lr, n: x - n * lr * slope(x),
            "Every update uses the slope at the start. Compute it again inside the loop.",
        ),
        Mistake(
            _repeating(lambda slope, x, lr: x - lr * slope(x), extra=1),
            "You make one update too many.",
        ),
        Mistake(
            _repeating(lambda slope, x, lr: x - lr * slope(x), extra=-1),
            "You make one update too few. range(updates) already has that many entries.",
        ),
        Mistake(
            lambda slope, x, lr, n: x - lr * slope(x),
            "Only one update takes effect. Is your return inside the loop, or does each update "
            "set out from the start again?",
        ),
        Mistake(
            lambda slope, x, lr, n: x,
            "The start comes back unchanged. Store each new position in x.",
        ),
        Mistake(
            _repeating(lambda slope, x, lr: x - slope(x)),
            "You subtract the whole slope. Multiply it by the learning rate first.",
        ),
        Mistake(
            _repeating(lambda slope, x, lr: x - 0.1 * slope(x)),
            "Your learning rate is always 0.1. Use the argument lr.",
        ),
        Mistake(
            _repeating(lambda slope, x, lr: -lr * slope(x)),
            "You replace x by the step. The step has to be added to x.",
        ),
        Mistake(
            _repeating(lambda slope, x, lr: x - lr * slope(x) * x),
            "slope(x) is the whole derivative. It does not need multiplying by x.",
        ),
        Mistake(
            _repeating(lambda slope, x, lr: x - lr * 8 * (x - 3)),
            "You follow the chapter's parabola. Call slope, the function that you are given.",
        ),
        Mistake(
            lambda slope, x, lr, n: x - lr * sum(map(slope, range(n))),
            "You give slope the loop's counter. It needs the current position, x.",
        ),
        Mistake(
            lambda slope, x, lr, n: [Descend.solution(slope, x, lr, k) for k in range(n + 1)],
            "That is the whole path. Return only the point where it ends.",
        ),
        Mistake(
            lambda slope, x, lr, n: -lr * slope(Descend.solution(slope, x, lr, n - 1)),
            "That is the last step. Return the position that it leads to.",
        ),
    ]


class BestRate(FunctionExercise):
    name = "parabola-rates"
    title = "Rates for any parabola"
    level, kind = "core", "derive"
    answer = "rates"
    prompt = """
        For $p(x) = a x^2 + b x$ with $a > 0$, find two learning rates: the one that lands on the
        minimum in one update, and the one at which descent bounces for ever. Write `rates(a, b)`
        to return the two, in that order. Does $b$ matter?
    """
    hint = """
        Find the minimum $m$ by setting $p'(m) = 0$, then write $p'(x)$ as a multiple of $x - m$.
    """
    explanation = r"""
        The derivative $2ax + b$ is zero at $m = -b/(2a)$. Follow the error through one update:

        <!-- chain: any-parabola -->
        $$
        \begin{aligned}
        x_{k+1} - m &= x_k - \eta\,(2a\,x_k + b) - m && \text{the update rule} \\
        &= (x_k - m) - 2a\eta\,(x_k - m) && \text{since } b = -2am \\
        &= (1 - 2a\eta)(x_k - m) && \text{take out the common factor}
        \end{aligned}
        $$

        The factor is 0 at $\eta = 1/(2a)$ and $-1$ at $\eta = 1/a$. The number $b$ moves the
        parabola but does not change how sharply it bends, so it has no effect on either rate.
    """

    @staticmethod
    def solution(a: float, b: float) -> tuple[float, float]:
        curvature = 2 * a
        return 1 / curvature, 2 / curvature

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (5.0, 0.0),
            (0.3, 0.0),
            Edge(
                rng.uniform(1, 9),
                -7.0,
                hint="Your rates are right when b is 0, and change with b. Does b alter how "
                "sharply the parabola bends, or only where its minimum lies?",
            ),
        ]

    mistakes = [
        Mistake(
            lambda a, b: (1 / a, 2 / a),
            "Both are twice too large. The curvature is the second derivative, 2a, and not a.",
        ),
        Mistake(
            lambda a, b: (1 / 2 * a, 1 / a),
            "Python reads 1 / 2 * a as (1 / 2) * a. Put brackets round the denominator.",
        ),
        Mistake(
            lambda a, b: (1 / 2 * a, 2 / 2 * a),
            "Both rates are multiplied by a. To divide by 2a, write / (2 * a), with the brackets.",
        ),
        Mistake(
            lambda a, b: (0.125, 0.25),
            "Those are the rates for the chapter's parabola, where a is 4. Find them for any a.",
        ),
        Mistake(
            lambda a, b: (1 / (2 * a), 2 / a),
            "The first is right. The second is twice too large: divide by the curvature, 2a, "
            "there too.",
        ),
        Mistake(
            lambda a, b: (1 / (2 * a), -1 / a),
            "The first is right. The second has the wrong sign: it is the error's factor that is "
            "−1, and the rate is positive.",
        ),
        Mistake(
            lambda a, b: (1 / (2 * a), 0),
            "The first is right. At a rate of 0 nothing moves. To bounce, the factor must be −1.",
        ),
        Mistake(
            lambda a, b: (-b / (2 * a), 1 / a),
            "The first is where the minimum lies. Which learning rate gets there in one update?",
        ),
        Mistake(
            lambda a, b: (1 / (4 * a), 1 / (2 * a)),
            "Both are half what they should be. Differentiate twice to find the curvature.",
        ),
    ]


def _updates(
    start: float,
    lr: float,
    target: float,
    factor: Curve = lambda lr: 1 - 8 * lr,
    minimum: float = 3,
    whole: Curve = np.ceil,
) -> float:
    return whole(np.log(target / abs(start - minimum)) / np.log(abs(factor(lr))))


class UpdatesNeeded(FunctionExercise):
    name = "updates-needed"
    title = "How long will it take?"
    level, kind = "core", "derive"
    answer = "updates_needed"
    forbids_long_loops = True
    rtol = 0
    prompt = r"""
        On the chapter's parabola $4(x - 3)^2$, how many updates does it take to get from `start`
        to within `target` of the minimum? Write `updates_needed(start, lr, target)` from a
        formula, without a loop. You may assume that $0 < \eta < 0.25$, that $\eta \ne 0.125$,
        that the start is not already close enough, and that no update ends exactly `target` away.
        `np.ceil` rounds up.
    """
    hint = r"""
        The size of the error after $k$ updates is $|1 - 8\eta|^k\,|x_0 - 3|$. Set that below the
        target and take logarithms. Both the factor and the first error can be negative.
    """
    explanation = r"""
        We need $|1 - 8\eta|^k$ to fall below the target divided by $|x_0 - 3|$. Take logarithms and
        divide by $\log|1 - 8\eta|$, which is negative and so turns the inequality round. The
        answer is the next whole number up. The target enters through its logarithm, so each extra
        correct digit costs the same number of updates.
        <!-- unchecked: 0.25 0.125 -->
    """

    @staticmethod
    def solution(start: float, lr: float, target: float) -> int:
        factor = abs(1 - 8 * lr)
        shrinkage = target / abs(start - 3)
        return int(np.ceil(np.log(shrinkage) / np.log(factor)))

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (13.0, 0.1, 0.001),
            (40.0, 0.02, 0.5),
            (7.0, 0.06, 0.01),
            (3.5, 1e-5, 1e-9),
            Edge(
                9.0,
                0.2,
                1e-6,
                hint="Past η = 0.125 the factor is negative, and a negative number has no "
                "logarithm. It is the factor's size that shrinks the error.",
            ),
            Edge(
                -40.0,
                0.01,
                0.5,
                hint="Left of the minimum the first error is negative, and a negative number has "
                "no logarithm. Use the distance from the start to 3.",
            ),
        ]

    mistakes = [
        Mistake(
            partial(_updates, whole=np.floor),
            "You are one short. A fraction of an update has to be rounded up, not down.",
        ),
        Mistake(
            partial(_updates, whole=np.round),
            "You round to the nearest whole number. Any fraction of an update needs a whole one "
            "more.",
        ),
        Mistake(
            partial(_updates, whole=float),
            "That is the threshold. The number of updates is the next whole number above it.",
        ),
        Mistake(
            partial(_updates, whole=lambda k: np.ceil(k) + 1),
            "You are one over. Here k already counts updates: it is not a loop index.",
        ),
        Mistake(
            partial(_updates, whole=lambda k: np.ceil(-k)),
            "Your count is negative. Is the ratio upside down? The factor to the power k must "
            "equal the target divided by the first error.",
        ),
        Mistake(
            partial(_updates, whole=lambda k: np.ceil(1 / k)),
            "The two logarithms are the wrong way up. Divide by the factor's.",
        ),
        Mistake(
            partial(_updates, minimum=0),
            "You measured the first error from 0. The minimum is at 3.",
        ),
        Mistake(
            lambda start, lr, target: _updates(4, lr, target),
            "You left out the first error. A start further from 3 needs more updates.",
        ),
        Mistake(
            partial(_updates, factor=lambda lr: 1 - 4 * lr),
            "Your factor is 1 − 4η. It takes the curvature, which is the second derivative.",
        ),
        Mistake(
            partial(_updates, factor=lambda lr: 1 - 2 * lr),
            "Your factor is 1 − 2η, which leaves out the 4 in front of this parabola.",
        ),
        Mistake(
            partial(_updates, factor=lambda lr: 1 - lr),
            "Your factor is 1 − η. The learning rate is multiplied by the curvature.",
        ),
        Mistake(
            partial(_updates, factor=lambda lr: 8 * lr),
            "8η is the share of the error that an update removes. The factor is the share left.",
        ),
        Mistake(
            partial(_updates, factor=lambda lr: 0.2),
            "The factor is 0.2 only when η is 0.1. Work it out from lr.",
        ),
        Mistake(
            lambda start, lr, target: _updates(start, lr, target / (8 * lr)),
            "You followed the length of the step, as the chapter's stopping rule does. Here it is "
            "the distance to the minimum that must shrink.",
        ),
        Mistake(
            partial(_updates, whole=lambda k: np.ceil(k / np.log(10))),
            "Your two logarithms have different bases. Use np.log for both.",
        ),
        Mistake(
            lambda start, lr, target: _updates(3 + 4 * (start - 3) ** 2, lr, target),
            "You began from the curve's height. The error is the distance along x from the "
            "minimum.",
        ),
        Mistake(
            partial(_updates, factor=lambda lr: np.exp(abs(1 - 8 * lr) - 1)),
            "You divide by the share that an update removes, which only estimates the factor's "
            "logarithm. Take the logarithm itself.",
        ),
    ]


def _path_in_place(
    gradient: Curve, start: Floats, lr: float, updates: int, copies: tuple[str, ...]
) -> Floats:
    """Keep the starter's -=, and copy some of the "start", the "first row" and the "later rows"."""
    w = start.copy() if "start" in copies else start
    path = [w.copy() if "first row" in copies else w]
    for _ in range(updates):
        w -= lr * gradient(w)
        path.append(w.copy() if "later rows" in copies else w)
    return np.array(path)


def _rows_of_path(choose: Callable[[int], list[int]]) -> Callable[..., Floats]:
    """Make an answer that returns the true path's rows `choose(updates)`."""
    return lambda gradient, start, lr, n: FrozenPath.solution(gradient, start, lr, n)[choose(n)]


class FrozenPath(FunctionExercise):
    name = "frozen-path"
    title = "The path that stands still"
    level, kind = "core", "find the bug"
    answer = "record_path"
    forbids_calling = ["gradient_descent"]
    forbids_changing_arguments = True
    prompt = """
        This should return the start and the point after each update, one to a row. Instead every
        row is the same, and the caller's `start` has changed as well. Mend both faults, without
        calling `gradient_descent`.
    """
    hint = "How many different arrays does the function ever make for `w`?"
    explanation = """
        `w = start` and `path.append(w)` copy nothing, and `-=` changes the one array in place. The
        list ends up holding the caller's own array several times over. Writing `w = w - ...` makes
        a new array at each update, which cures both faults at once.
    """

    @staticmethod
    def starter(gradient: Curve, start: Floats, lr: float, updates: int) -> Floats:
        w = start
        path = [w]
        for _ in range(updates):
            w -= lr * gradient(w)
            path.append(w)
        return np.array(path)

    @staticmethod
    def solution(gradient: Curve, start: Floats, lr: float, updates: int) -> Floats:
        w = start
        path = [w]
        for _ in range(updates):
            w = w - lr * gradient(w)
            path.append(w)
        return np.array(path)

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (bowl_gradient, np.array([4.0, 8.0]), 0.25, 2),
            (bowl_gradient, rng.normal(size=3), 0.1, 5),
            Edge(
                *(bowl_gradient, np.array([4.0, 8.0]), 0.25, 0),
                hint="With no updates the path still has one row, which is the start.",
            ),
            Edge(
                *(bowl_gradient, np.array([4.0, 8.0]), 0.5, 3),
                hint="This run reaches the minimum in one update. The path still has a row for "
                "every update after that.",
            ),
        ]

    mistakes = [
        Mistake(
            starter, "Every row is the last point, and the caller's start has moved there too."
        ),
        Mistake(
            partial(_path_in_place, copies=("start",)),
            "The start is safe now, but the list still holds one array many times over.",
        ),
        Mistake(
            partial(_path_in_place, copies=("first row", "later rows")),
            "The path is right, but -= still changes the array that the caller gave as start.",
        ),
        Mistake(
            partial(_path_in_place, copies=("later rows",)),
            "The later rows are right. The first is the caller's own array, which -= then changes.",
        ),
        Mistake(
            partial(_path_in_place, copies=("start", "later rows")),
            "Only the first row is wrong. The list begins with w itself, which -= then changes.",
        ),
        Mistake(
            partial(_path_in_place, copies=("start", "first row")),
            "The start is safe, but the later rows are all one array, which -= keeps changing.",
        ),
        Mistake(
            partial(_path_in_place, copies=("first row",)),
            "The first row is right. The others are all the caller's own array, which -= changes.",
        ),
        Mistake(
            _rows_of_path(lambda n: [*range(1, n + 1)]),
            "The start is missing. It should be the first row.",
        ),
        Mistake(
            _rows_of_path(lambda n: [*range(n)]),
            "The last point is missing. There is a row for the start, and one for each update.",
        ),
        Mistake(
            _rows_of_path(lambda n: [0, *range(n)]),
            "The start appears twice, and the last point not at all. Append after each update.",
        ),
        Mistake(
            _rows_of_path(lambda n: [0] + [1] * n),
            "Every update sets out from the start. Each must carry on from the point before.",
        ),
        Mistake(
            _rows_of_path(lambda n: [0] * (n + 1)),
            "Every row is the start. Append the new point that each update makes.",
        ),
        Mistake(
            lambda gradient, start, lr, n: FrozenPath.solution(gradient, start, -lr, n),
            "The rows differ now, but they go uphill. w -= step means w = w - step.",
        ),
        Mistake(
            lambda gradient, start, lr, n: start - lr * np.outer(range(n + 1), gradient(start)),
            "Every update uses the gradient at the start. Take it at the current point.",
        ),
    ]


def _of_bracket(entries: Callable[[float, float], list[float]]) -> Curve:
    """Make an answer from a function of the bracket, r, and the second weight."""
    return lambda w: entries(w[0] + 2 * w[1] - 5, w[1])


class TiltedGradient(FunctionExercise):
    name = "tilted-gradient"
    title = "When the weights interact"
    level, kind = "core", "derive"
    answer = "tilted_gradient"
    prompt = """
        In the chapter's bowl each weight had a term to itself. Find the gradient of
        $t(w) = (w_0 + 2w_1 - 5)^2 + w_1^2$, where they share one, and write `tilted_gradient(w)`
        to return it as an array of two numbers. You can multiply out the square, or use the chain
        rule from the [refresher](notation.ipynb#Derivatives).
    """
    hint = """
        Use the chain rule on the first term: twice the bracket, times the derivative of the
        bracket with respect to the weight in question.
    """
    explanation = r"""
        Call the bracket $r$. Its derivative is 1 with respect to $w_0$, so
        $\partial t / \partial w_0 = 2r$. With respect to $w_1$ it is 2, and the second term
        now counts as well:

        <!-- chain: tilted-partial -->
        $$
        \begin{aligned}
        \frac{\partial t}{\partial w_1} &= 2r \cdot \frac{\partial}{\partial w_1}(r) + 2w_1
        && \text{the chain and power rules} \\
        &= 4r + 2w_1 && \text{the bracket grows twice as fast as } w_1
        \end{aligned}
        $$

        Each slope now depends on both weights. The pattern, a shared error times the number that
        multiplies each weight, is the one that chapter 3 is built on.
    """

    @staticmethod
    def solution(w: Floats) -> Floats:
        r = w[0] + 2 * w[1] - 5
        return np.array([2 * r, 4 * r + 2 * w[1]])

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [(np.array([2.0, 3.0]),), (rng.normal(size=2),), (5 * rng.normal(size=2),)]

    mistakes = [
        Mistake(
            _of_bracket(lambda r, w1: [2 * r, 2 * r + 2 * w1]),
            "The second entry lacks the chain rule's inner derivative: w[1] is multiplied by 2.",
        ),
        Mistake(
            _of_bracket(lambda r, w1: [2 * r, 4 * r]),
            "You left out the last term, w[1] squared, which adds to the second entry.",
        ),
        Mistake(
            _of_bracket(lambda r, w1: [2 * r, 2 * r]),
            "The second entry needs two more things: the bracket's inner derivative, and the "
            "slope of the last term.",
        ),
        Mistake(
            _of_bracket(lambda r, w1: [2 * r, 2 * w1]),
            "w[1] is inside the bracket too, so the first term adds to the second entry.",
        ),
        Mistake(
            _of_bracket(lambda r, w1: [2 * r, 4 * r + w1]),
            "The second entry is short of one w[1]. The slope of w[1] squared has a factor of 2.",
        ),
        Mistake(
            _of_bracket(lambda r, w1: [2 * r, 4 * r + w1**2]),
            "The last term, w[1] squared, has to be differentiated too.",
        ),
        Mistake(
            _of_bracket(lambda r, w1: [2 * r + 2 * w1, 4 * r + 2 * w1]),
            "The last term has no w[0] in it, so it adds nothing to the first entry.",
        ),
        Mistake(
            _of_bracket(lambda r, w1: [2 * r + w1**2, 4 * r + 2 * w1]),
            "While w[0] moves, w[1] squared is a constant, and a constant has a slope of 0.",
        ),
        Mistake(
            _of_bracket(lambda r, w1: [r, 2 * r + 2 * w1]),
            "The slope of a squared bracket begins with twice the bracket. You left out that 2.",
        ),
        Mistake(
            lambda w: [2 * (w[0] - 5), 4 * (2 * w[1] - 5) + 2 * w[1]],
            "You dropped the other weight from the bracket. It is held still, but it is still "
            "there.",
        ),
        Mistake(
            lambda w: 2 * (w[0] + 2 * w[1] - 5) * w * [1, 2] + [0, 2 * w[1]],
            "The inner derivative is the number that multiplies a weight, without the weight "
            "itself.",
        ),
        Mistake(
            lambda w: (w[0] + 2 * w[1] - 5) ** 2 + w[1] ** 2,
            "That is t itself. The gradient is its two slopes, one for each weight.",
        ),
    ]


def _differences(
    loss: Curve, w: Floats, h: float, ahead: float = 1, behind: float = 1, moved: Curve = np.eye
) -> Floats:
    """Step `ahead` and `behind` times h. Row j of `moved(len(w))` marks the entries that move."""
    rises = [loss(w + ahead * h * e) - loss(w - behind * h * e) for e in moved(len(w))]
    return np.array(rises) / ((ahead + behind) * h)


def _never_undone(loss: Curve, w: Floats, h: float) -> Floats:
    left_at = w - h * np.tri(len(w), k=-1)
    return np.array([_differences(loss, point, h)[j] for j, point in enumerate(left_at)])


class NumericalGradient(FunctionExercise):
    name = "numerical-gradient"
    title = "A check for any gradient"
    level, kind = "core", "implement"
    answer = "estimate_gradient"
    prompt = """
        Write `estimate_gradient(loss, w, h)`. For each entry of the array `w` it takes a central
        difference of `loss` with step `h`, holding the other entries still, and it returns the
        estimates as an array. `loss` takes an array and returns a number.
    """
    hint = """
        For entry `j`, make a `nudge` with `np.zeros(len(w))` and set `nudge[j] = h`. Then
        `w + nudge` differs from `w` in that entry alone.
    """
    explanation = """
        A partial derivative moves one weight, so each entry needs its own pair of evaluations.
        That is two calls of `loss` for every weight, which is why we use this to check a gradient
        and not to train with.
    """

    @staticmethod
    def solution(loss: Curve, w: Floats, h: float) -> Floats:
        estimate = np.zeros(len(w))
        for j in range(len(w)):
            nudge = np.zeros(len(w))
            nudge[j] = h
            estimate[j] = (loss(w + nudge) - loss(w - nudge)) / (2 * h)
        return estimate

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (tilted_bowl, np.array([1.0, 2.0]), 0.1),
            (ripples, rng.normal(size=2), 0.03),
            Edge(
                ripples,
                rng.normal(size=4),
                0.01,
                hint="Your function is right for two weights, and this w has four. Take the count "
                "from len(w), and move one entry at a time.",
            ),
        ]

    mistakes = [
        Mistake(
            lambda loss, w, h: 2 * _differences(loss, w, h),
            "This is twice too large. The two points are 2h apart, so divide by 2h.",
        ),
        Mistake(
            lambda loss, w, h: h**2 * _differences(loss, w, h),
            "Python reads / 2 * h as a division and then a multiplication. Write / (2 * h).",
        ),
        Mistake(
            lambda loss, w, h: h * _differences(loss, w, h),
            "You have not divided by h. A slope is the rise divided by the run, which is 2h.",
        ),
        Mistake(
            partial(_differences, behind=0),
            "That is the forward difference. Step to both sides, and the errors nearly cancel.",
        ),
        Mistake(
            partial(_differences, ahead=0),
            "That is the backward difference. Step to both sides, and the errors nearly cancel.",
        ),
        Mistake(
            lambda loss, w, h: _differences(loss, w, h, behind=0) / 2,
            "Your second point is w itself. From w + h, it takes a step of 2h to reach w − h.",
        ),
        Mistake(
            partial(_differences, ahead=0.5, behind=0.5),
            "You step h / 2 to each side. The chapter's central difference steps a whole h.",
        ),
        Mistake(
            lambda loss, w, h: _differences(loss, w, 1e-5),
            "You use a tiny step of your own. Use the h that you are given.",
        ),
        Mistake(
            lambda loss, w, h: (loss(w + h) - loss(w - h)) / (2 * h),
            "w + h moves every entry at once, which gives one number. Move one entry at a time.",
        ),
        Mistake(
            partial(_differences, moved=lambda d: np.ones((d, d))),
            "Your estimates are all the same, because each moves every entry. Move entry j alone.",
        ),
        Mistake(
            partial(_differences, moved=np.tri),
            "The earlier entries are still in your nudge. Start from zeros for each entry.",
        ),
        Mistake(
            _never_undone,
            "Each entry is left at w − h when you go on to the next. Put it back, or use a fresh "
            "copy.",
        ),
        Mistake(
            lambda loss, w, h: np.zeros(len(w)),
            "Every estimate is 0. Are your two points one array under two names? Copy w for each.",
        ),
        Mistake(
            lambda loss, w, h: [loss(entry + h) for entry in w],
            "A single number is being indexed. loss needs the whole array, with one entry moved.",
        ),
        Mistake(
            lambda loss, w, h: [loss(w + e) - loss(w - e) / (2 * h) for e in h * np.eye(len(w))],
            "Only the second loss is divided by 2h. Put brackets round the difference.",
        ),
        Mistake(
            lambda loss, w, h: _differences(loss, w, 1) / h,
            "You nudge each entry by 1. The nudge should be h.",
        ),
        Mistake(
            lambda loss, w, h: _differences(loss, w, h) * np.eye(len(w))[0],
            "Only the first estimate is filled in. Is your return inside the loop?",
        ),
    ]


class FlatButWrong(Exercise):
    name = "flat-but-wrong"
    title = "Two false finishes"
    level, kind = "core", "explain"
    prompt = r"""
        A friend says: "My run stopped with a small step, so it has found a local minimum at
        least." Give two runs that prove this wrong, neither with any bug in it: one on the
        parabola $4(x - 3)^2$, and one on $x^4 - 2x^2$.
    """
    hint = (
        "A step is the product of two things, and either can be tiny. Where else is a curve flat?"
    )
    explanation = r"""
        On the parabola, take $\eta = 10^{-15}$ and start from 9. The first step is far shorter
        than the tolerance, so the run stops at once on a steep slope.

        On $x^4 - 2x^2$, start from exactly 0. The slope there is zero, so the run never moves, yet
        the point is the top of the hump between two valleys.

        Looking at the slope itself exposes the first. Nudging the end point and running again
        exposes the second.
    """

    @staticmethod
    def facts() -> None:
        crawl = gradient_descent(lambda x: 8 * (x - 3), 9, lr=1e-15)
        hump = gradient_descent(lambda x: 4 * x**3 - 4 * x, 0, lr=0.1)
        assert [(run.stopped, run.steps) for run in (crawl, hump)] == [("small step", 1)] * 2


class SharedRate(NumberExercise):
    name = "shared-rate"
    title = "The best compromise"
    level, kind = "hard", "predict"
    answer = "best_rate"
    atol = 0.0005
    prompt = r"""
        On the chapter's bowl with $c = 24$, a run is only as fast as its slower weight: the one
        whose factor, $1 - \eta$ or $1 - c\eta$, is larger in size. Which learning rate
        makes that factor as small as possible? Give three decimal places.
    """
    hint = r"""
        Sketch $|1 - \eta|$ and $|1 - 24\eta|$ against $\eta$, and look for the lowest point of
        the higher of the two.
    """
    explanation = r"""
        Raising $\eta$ helps $w_0$ all the way, but past $1/24$ it makes $w_1$ overshoot more and
        more. The best rate is where the two are equally slow: $1 - \eta = 24\eta - 1$, which gives
        $\eta = 0.08$. Both factors then have size $0.92$. In general the rate is $2/(c + 1)$ and
        the factor is $(c - 1)/(c + 1)$, which creeps towards 1 as the bowl narrows.
    """

    @staticmethod
    def solution() -> float:
        c = 24
        return 2 / (c + 1)

    mistakes = [
        Mistake(1 / 24, "That is ideal for w₁ alone. A larger rate would speed up the slower w₀."),
        Mistake(2 / 24, "That is the limit: w₁ bounces for ever. The best rate is a little lower."),
        Mistake((1 + 1 / 24) / 2, "Averaging the two ideal rates passes w₁'s limit, and diverges."),
        Mistake(0.92, "That is the best factor. The question asks for the rate that gives it."),
        Mistake(1, "That is ideal for w₀ alone. What does it do to the factor of w₁?"),
        Mistake(
            1 / 25,
            "That makes the factor of w₁ nearly 0, but w₀ is then slow. Set the sizes of the two "
            "factors equal, with w₁'s negative.",
        ),
        Mistake(
            2 / 23, "Check a sign where you set the two sizes equal. At this rate w₁ diverges."
        ),
        Mistake(
            0,
            "The factors are equal there, but nothing moves. Their sizes meet again where one is "
            "negative.",
        ),
        Mistake(2 / 5, "That is the best rate when c is 4. Here c is 24."),
    ]

    @staticmethod
    def facts() -> None:
        rates = np.linspace(0, 0.1, 101)
        slower = np.maximum(abs(1 - rates), abs(1 - 24 * rates))
        assert np.allclose([rates[slower.argmin()], slower.min()], [0.08, 0.92])


def _choosing(choose: Callable[[Curve, dict[float, float]], Any]) -> Callable[..., Any]:
    """Make an answer from `choose(curve, ends)`, where `ends` maps starts to settled ends."""

    def lowest_point(curve: Curve, slope: Curve, starts: list[float], lr: float) -> Any:
        # Every run that settles on our cases does so early, and a check has to be quick.
        runs = {x: gradient_descent(slope, x, lr=lr, max_steps=40) for x in starts}
        ends = {x: run.final for x, run in runs.items() if run.stopped == "small step"}
        return choose(curve, ends) if ends else "no run settled"

    return lowest_point


class Restarts(FunctionExercise):
    name = "restarts"
    title = "Try several valleys"
    level, kind = "hard", "implement"
    answer = "lowest_point"
    atol = 1e-5
    prompt = """
        On a curve that is not convex, one remedy is to start from several places. Write
        `lowest_point(curve, slope, starts, lr)`. It runs `gradient_descent` from each start,
        discards any run whose `stopped` is not `"small step"`, and returns the end point at which
        `curve` is lowest. If no run is left, it returns the text `"no run settled"`.
    """
    hint = """
        Collect the end points that count in a list. `min(ends, key=curve)` picks the entry for
        which `curve` gives the smallest value.
    """
    explanation = """
        The slopes cannot rank the end points, because all of them are flat. That takes values of
        the curve itself. Even then the winner is only the best of the valleys that we happened to
        try, which is why a convex loss is worth so much.
    """

    @staticmethod
    def solution(curve: Curve, slope: Curve, starts: list[float], lr: float) -> Any:
        ends = []
        for start in starts:
            run = gradient_descent(slope, start, lr=lr)
            if run.stopped == "small step":
                ends.append(run.final)
        if not ends:
            return "no run settled"
        return min(ends, key=curve)

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (valleys, valleys_slope, [1.4, -0.5, 2.0], 0.05),
            (mirrored_valleys, mirrored_slope, [-2.0, -1.4, 0.5, -0.7], 0.06),
            Edge(
                raised_valleys,
                valleys_slope,
                [1.0, -1.0],
                0.06,
                hint="This curve lies far above 0 everywhere. If you keep the lowest height so "
                "far, start it at np.inf, which any run can beat.",
            ),
            Edge(
                cubic,
                cubic_slope,
                [-3.0, 2.0],
                0.1,
                hint="The first of these runs diverges. Read its .stopped, discard that run "
                "alone, and carry on with the other starts.",
            ),
            Edge(
                valleys,
                valleys_slope,
                [1.0],
                1e-6,
                hint="At this lr the only run uses up its updates, so none is left. Keep a run "
                "only if its .stopped is 'small step', and return the text 'no run settled' "
                "if you kept none.",
            ),
            Edge(
                Formula("lambda x: x**2"),
                Formula("lambda x: 2 * x"),
                [0.0],
                0.1,
                hint="Here the only end point is exactly 0, which Python's if, not and or treat "
                "as false. Test for having no result with 'is None', or by the length of a "
                "list.",
            ),
            Edge(
                cubic,
                cubic_slope,
                [-1.0, 2.0],
                0.1,
                hint="The first of these runs stays on top of a hump, where the slope is exactly "
                "0. Rank the end points by the height of the curve, and not by the slope.",
            ),
        ]

    mistakes = [
        Mistake(
            _choosing(lambda curve, ends: min(ends.values())),
            "You chose the end point furthest to the left. Compare the heights, curve(x).",
        ),
        Mistake(
            _choosing(lambda curve, ends: min(map(curve, ends.values()))),
            "That is the height of the lowest point. Return its position, x.",
        ),
        Mistake(
            _choosing(lambda curve, ends: min(ends, key=lambda start: curve(ends[start]))),
            "That is where the best run began. Return the point where it ended.",
        ),
        Mistake(
            _choosing(lambda curve, ends: max(ends.values(), key=curve)),
            "That is not the lowest end point. Is your comparison the wrong way round, or do you "
            "return the first or the last run without comparing heights?",
        ),
        Mistake(
            lambda curve, slope, starts, lr: gradient_descent(slope, 0, lr),  # type: ignore[call-arg]
            "gradient_descent takes its learning rate by name: write lr=lr.",
        ),
        Mistake(
            lambda curve, slope, starts, lr: Restarts.solution(curve, curve, starts, lr),
            "gradient_descent follows the slope, and you gave it the curve.",
        ),
        Mistake(
            lambda *case: "no run settled",
            "You discard runs that did settle. Compare .stopped with exactly 'small step', and "
            "give gradient_descent the slope and lr.",
        ),
        Mistake(
            _choosing(lambda curve, ends: np.argmin([curve(x) for x in ends.values()])),
            "That is the best run's place in a list. Return its end point.",
        ),
    ]
