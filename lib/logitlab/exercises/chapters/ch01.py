"""Exercises for chapter 1, gradient descent on a parabola."""

from collections.abc import Callable
from typing import Any

import numpy as np

from logitlab import gradient_descent
from logitlab.exercises.exercise import (
    Case,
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
    ]

    @staticmethod
    def facts() -> None:
        path = gradient_descent(lambda x: 2 * (x + 2), 6, lr=0.25, max_steps=2)
        assert list(path.points) == [6, 2, 0] and 2 * (6 + 2) == 16 and 1 - 2 * 0.25 == 0.5


def _repeat(update: Callable[[float], float], x: float, times: int) -> float:
    for _ in range(times):
        x = update(x)
    return x


class Descend(FunctionExercise):
    name = "descend"
    title = "The loop from memory"
    level, kind = "warm-up", "implement"
    answer = "descend"
    prompt = """
        Without looking back, write `descend(slope, x, lr, updates)`. It makes exactly `updates`
        updates from the number `x`, and returns where it ends. `slope` is a function: `slope(x)`
        is the derivative at `x`.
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
            (parabola_slope, -3.0, 0.1, 0),
            (parabola_slope, rng.normal(), 0.8, 7),
            (valleys_slope, 0.5, 0.01, 5),
        ]

    mistakes = [
        Mistake(
            lambda slope, x, lr, n: _repeat(lambda x: x + lr * slope(x), x, n),
            "You are climbing. The slope points uphill, so an update subtracts it.",
        ),
        Mistake(
            lambda slope, x, lr, n: x - n * lr * slope(x),
            "Every update uses the slope at the start. Compute it again inside the loop.",
        ),
        Mistake(
            lambda slope, x, lr, n: _repeat(lambda x: x - lr * slope(x), x, n + 1),
            "You make one update too many.",
        ),
        Mistake(
            lambda slope, x, lr, n: _repeat(lambda x: x - lr * slope(x), x, n - 1),
            "You make one update too few. range(updates) already has that many entries.",
        ),
        Mistake(
            lambda slope, x, lr, n: x - lr * slope(x) if n else None,
            "Only one update happens. Is your return inside the loop?",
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
        return [(5.0, 3.0), (0.25, -7.0), (rng.uniform(1, 9), rng.normal())]

    mistakes = [
        Mistake(
            lambda a, b: (1 / a, 2 / a),
            "Both are twice too large. The curvature is the second derivative, 2a, and not a.",
        ),
        Mistake(lambda a, b: (1 / a, 1 / (2 * a)), "These are the right rates in the wrong order."),
        Mistake(
            lambda a, b: (1 / 2 * a, 1 / a),
            "Python reads 1 / 2 * a as (1 / 2) * a. Put brackets round the denominator.",
        ),
    ]


def _updates(factor: float, error: float, target: float) -> float:
    return np.log(target / abs(error)) / np.log(abs(factor))


class UpdatesNeeded(FunctionExercise):
    name = "updates-needed"
    title = "How long will it take?"
    level, kind = "core", "derive"
    answer = "updates_needed"
    prompt = r"""
        On the chapter's parabola $4(x - 3)^2$, how many updates does it take to get from `start`
        to within `target` of the minimum? Write `updates_needed(start, lr, target)` from a
        formula, without a loop. You may assume that $0 < \eta < 0.25$, that $\eta \ne 0.125$,
        and that the start is not already close enough. `np.ceil` rounds up.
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
    """

    @staticmethod
    def solution(start: float, lr: float, target: float) -> int:
        factor = abs(1 - 8 * lr)
        shrinkage = target / abs(start - 3)
        return int(np.ceil(np.log(shrinkage) / np.log(factor)))

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [(13.0, 0.1, 0.001), (9.0, 0.2, 1e-6), (-40.0, 0.01, 0.5), (3.5, 0.002, 1e-9)]

    mistakes = [
        Mistake(
            lambda x, lr, target: np.floor(_updates(1 - 8 * lr, x - 3, target)),
            "You are one short. A fraction of an update has to be rounded up, not down.",
        ),
        Mistake(
            lambda x, lr, target: _updates(1 - 8 * lr, x - 3, target),
            "That is the threshold. The number of updates is the next whole number above it.",
        ),
        Mistake(
            lambda x, lr, target: np.ceil(_updates(1 - 8 * lr, x, target)),
            "You measured the first error from 0. The minimum is at 3.",
        ),
        *(
            Mistake(
                lambda x, lr, target, whole=whole: whole(
                    np.ceil(np.log(target / abs(x - 3)) / np.log(1 - 8 * lr))
                ),
                f"Past η = 0.125 the factor is negative, and its logarithm is nan{then}. "
                "Use its size.",
            )
            for whole, then in [(float, ""), (int, ", which int refuses")]
        ),
        Mistake(
            lambda x, lr, target: np.ceil(np.log(target / (x - 3)) / np.log(abs(1 - 8 * lr))),
            "Left of the minimum the first error is negative, and has no logarithm. Use its size.",
        ),
        Mistake(
            lambda x, lr, target: np.ceil(np.log(target / (x - 3)) / np.log(1 - 8 * lr)),
            "The factor and the first error can both be negative, and the logarithm of a "
            "negative number is nan. Use their sizes.",
        ),
        Mistake(
            lambda x, lr, target: np.ceil(_updates(1 - 8 * lr, 8 * lr * (x - 3), target)),
            "You followed the length of the step, as the chapter's stopping rule does. "
            "Here it is the distance to the minimum that must shrink.",
        ),
        Mistake(
            lambda x, lr, target: np.ceil(_updates(1 - 8 * lr, x - 3, target)) + 1,
            "You are one over. Here k already counts updates: it is not a loop index.",
        ),
    ]


def _path_sharing_one_array(gradient: Curve, start: Floats, lr: float, updates: int) -> Floats:
    end = gradient_descent(gradient, start, lr=lr, max_steps=updates).final
    return np.array([end] * (updates + 1))


def _path_moving_the_start(gradient: Curve, start: Floats, lr: float, updates: int) -> Floats:
    points = gradient_descent(gradient, start, lr=lr, max_steps=updates).points
    start[:] = points[-1]
    return points


def _path_losing_the_start(gradient: Curve, start: Floats, lr: float, updates: int) -> Floats:
    points = _path_moving_the_start(gradient, start, lr, updates)
    return np.array([start, *points[1:]])


def _path_losing_its_copy(gradient: Curve, start: Floats, lr: float, updates: int) -> Floats:
    return _path_losing_the_start(gradient, start.copy(), lr, updates)


class FrozenPath(FunctionExercise):
    name = "frozen-path"
    title = "The path that stands still"
    level, kind = "core", "find the bug"
    answer = "record_path"
    forbids_changing_arguments = True
    prompt = """
        This should return the start and the point after each update, one to a row. Instead every
        row is the same, and the caller's `start` has changed as well. Mend both faults.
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
        ]

    mistakes = [
        Mistake(
            starter, "Every row is the last point, and the caller's start has moved there too."
        ),
        Mistake(
            _path_sharing_one_array,
            "The start is safe now, but the list still holds one array many times over.",
        ),
        Mistake(
            _path_moving_the_start,
            "The path is right, but -= still changes the array that the caller gave as start.",
        ),
        Mistake(
            _path_losing_the_start,
            "The later rows are right. The first is the caller's own array, which -= then changes.",
        ),
        Mistake(
            _path_losing_its_copy,
            "Only the first row is wrong. The list begins with w itself, which -= then changes.",
        ),
    ]


class TiltedGradient(FunctionExercise):
    name = "tilted-gradient"
    title = "When the weights interact"
    level, kind = "core", "derive"
    answer = "tilted_gradient"
    prompt = """
        In the chapter's bowl each weight had a term to itself. Find the gradient of
        $t(w) = (w_0 + 2w_1 - 5)^2 + w_1^2$, where they share one, and write `tilted_gradient(w)`
        to return it as an array of two numbers. You can multiply out the square, or use the chain
        rule from the [refresher](notation.ipynb).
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
            lambda w: 2 * (w @ [1, 2] - 5) + np.array([0, 2 * w[1]]),
            "The second entry lacks the chain rule's inner derivative: w[1] is multiplied by 2.",
        ),
        Mistake(
            lambda w: (w @ [1, 2] - 5) * np.array([2, 4]),
            "You left out the last term, w[1] squared, which adds to the second entry.",
        ),
        Mistake(
            lambda w: -TiltedGradient.solution(w),
            "That points downhill. The gradient points uphill; the update supplies the minus.",
        ),
    ]


def _differences(loss: Curve, w: Floats, ahead: float, behind: float, run: float) -> Floats:
    return np.array([loss(w + ahead * e) - loss(w - behind * e) for e in np.eye(len(w))]) / run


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
        return [(tilted_bowl, np.array([1.0, 2.0]), 0.01), (ripples, rng.normal(size=4), 0.001)]

    mistakes = [
        Mistake(
            lambda loss, w, h: _differences(loss, w, h, h, h),
            "This is twice too large. The two points are 2h apart, so divide by 2h.",
        ),
        Mistake(
            lambda loss, w, h: _differences(loss, w, h, 0, h),
            "That is the forward difference. Step to both sides, and the errors nearly cancel.",
        ),
        Mistake(
            lambda loss, w, h: _differences(loss, w, h, h, 2 / h),
            "Python reads / 2 * h as a division and then a multiplication. Write / (2 * h).",
        ),
        Mistake(
            lambda loss, w, h: (loss(w + h) - loss(w - h)) / (2 * h),
            "w + h moves every entry at once, which gives one number. Move one entry at a time.",
        ),
        Mistake(
            lambda loss, w, h: np.zeros(len(w)),
            "Every estimate is 0. Are your two points one array under two names? Copy w for each.",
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
    atol = 0.0006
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
    ]

    @staticmethod
    def facts() -> None:
        rates = np.linspace(0, 0.1, 101)
        slower = np.maximum(abs(1 - rates), abs(1 - 24 * rates))
        assert np.allclose([rates[slower.argmin()], slower.min()], [0.08, 0.92])


def _ends(slope: Curve, starts: list[float], lr: float) -> list[float]:
    return [gradient_descent(slope, start, lr=lr).final for start in starts]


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
            (valleys, valleys_slope, [2.0, -1.0, 0.5], 0.02),
            (mirrored_valleys, mirrored_slope, [-1.0, 30.0, 2.0], 0.02),
            (valleys, valleys_slope, [1.0, -1.0], 1e-6),
        ]

    mistakes = [
        Mistake(
            lambda curve, slope, starts, lr: min(_ends(slope, starts, lr), key=curve),
            "You kept a run that had not settled. Read .stopped before you use .final.",
        ),
        Mistake(
            lambda curve, *rest: Restarts.solution(lambda x: x, *rest),
            "You chose the end point furthest to the left. Compare the heights, curve(x).",
        ),
        Mistake(
            lambda curve, *rest: (
                x if isinstance(x := Restarts.solution(curve, *rest), str) else curve(x)
            ),
            "That is the height of the lowest point. Return its position, x.",
        ),
    ]
