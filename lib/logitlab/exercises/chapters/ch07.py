"""Exercises for chapter 7, faster solvers."""

from collections.abc import Callable
from typing import Any

import numpy as np

from logitlab import add_bias, bce_gradient, bce_hessian, fit
from logitlab.exercises.exercise import Case, Formula, FunctionExercise, Mistake, NumberExercise
from logitlab.exercises.tables import random_table
from logitlab.functions import Floats

Curve = Callable[[Any], Any]
Parts = list[tuple[Floats, Floats]]


own_slope = Formula("lambda x: x")
ravine_gradient = Formula("lambda w: w * np.array([1, 20])")
cubic_slope = Formula("lambda x: x**3 - 8")
bias_slope = Formula("lambda x: 1 / (1 + np.exp(-x)) - 0.2")
square = Formula("lambda x: x**2")
log_valley = Formula("lambda x: x - np.log(x)")


class RollingPast(NumberExercise):
    name = "momentum-by-hand"
    title = "Three updates with momentum"
    level, kind = "warm-up", "predict"
    answer = "rolled_to"
    prompt = r"""
        On the curve $x^2/2$, whose slope is $x$, momentum starts at $x = 4$ with no velocity,
        $\eta = 0.5$ and $\beta = 0.5$. Where is it after three updates? Work it out on paper.
    """
    hint = "Keep two columns, $v$ and $x$. In each update, change $v$ first and then use it."
    explanation = r"""
        The velocities are 4, 4 and 2, and the positions are 2, 0 and $-1$. After two updates the
        run stands exactly on the minimum, where the slope is zero, but half of its velocity
        survives and carries it on to $-1$. So with momentum a small gradient does not mean that
        the run has stopped, and the loss need not fall at every update.
    """

    @staticmethod
    def solution() -> float:
        x, v = 4.0, 0.0
        for _ in range(3):
            v = 0.5 * v + x
            x = x - 0.5 * v
        return x

    mistakes = [
        Mistake(0, "It is there after two updates. The slope is then zero, but is the velocity?"),
        Mistake(0.5, "That is plain descent. Each velocity keeps half of the one before."),
        Mistake(0.6875, "You multiplied the slope by 1 − β, as Adam does. Momentum adds it whole."),
    ]


class BatchNeeded(FunctionExercise):
    name = "batch-needed"
    title = "How large a batch?"
    level, kind = "warm-up", "derive"
    answer = "batch_needed"
    prompt = """
        Row `i` of the `(n, d)` array `G` is the gradient of example `i`. Write
        `batch_needed(G, limit)`, the smallest whole batch size at which the noise of *every*
        weight's slope is at most `limit`. Use the chapter's formula for independent draws, with
        the standard deviations that `np.std` gives by default.
    """
    hint = r"Solve $s/\sqrt{B} \le \text{limit}$ for $B$. Each column has its own $s$."
    explanation = r"""
        The condition is $B \ge (s/\text{limit})^2$, and the noisiest weight decides. Because of
        the square, one more correct digit costs a hundred times the rows. As the true gradient
        shrinks, the noise has to shrink with it, so minibatches are a poor way to finish a fit.
    """

    @staticmethod
    def solution(G: Floats, limit: float) -> int:
        noisiest = G.std(axis=0).max()
        return int(np.ceil((noisiest / limit) ** 2))

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        tiny = np.array([[1.0, 5.0], [1.0, 1.0], [3.0, 5.0], [3.0, 1.0]])
        return [(tiny, 0.3), (rng.normal(size=(9, 3)) * [1, 4, 2], 0.1)]

    mistakes = [
        Mistake(
            lambda G, limit: np.ceil(G.std(axis=0).max() / limit),
            "The noise falls with the square root of B, so the ratio has to be squared.",
        ),
        Mistake(
            lambda G, limit: np.floor((G.std(axis=0).max() / limit) ** 2),
            "You are one short, which leaves the noise just over the limit. Round up.",
        ),
        Mistake(
            lambda G, limit: np.ceil((G.std() / limit) ** 2),
            "You pooled all the weights. Take a standard deviation for each column, with axis=0.",
        ),
        Mistake(
            lambda G, limit: np.ceil((G.std(axis=1).max() / limit) ** 2),
            "You measured the spread within each example. The noise comes from the spread "
            "between examples, down each column.",
        ),
    ]


def _roll(gradient: Curve, w: Any, lr: float, beta: float, steps: int, ahead: float) -> Any:
    v = 0.0
    for _ in range(steps):
        v = beta * v + gradient(w - ahead * v)
        w = w - lr * v
    return w


class LookAhead(FunctionExercise):
    name = "look-ahead-momentum"
    title = "Look before you roll"
    level, kind = "core", "implement"
    answer = "look_ahead"
    prompt = r"""
        Part of momentum's next step is known before any gradient is computed: the part that comes
        from the old velocity. **Nesterov's momentum** measures the gradient at the point to which
        that part alone would carry $w$. Otherwise its update is the chapter's. Write
        `look_ahead(gradient, w, lr, beta, steps)`, which starts from the array `w` with no
        velocity and returns the final `w`.
    """
    hint = r"""
        Put $\beta v + \nabla L$ in place of $v$ in $w - \eta v$, and leave out the gradient.
    """
    explanation = r"""
        The old velocity alone would carry us to $w - \eta\beta v$. If that point is already past
        the minimum, the gradient there points back, and the run brakes one update sooner than
        ordinary momentum would. It still costs one gradient for each update.
    """

    @staticmethod
    def solution(gradient: Curve, w: Floats, lr: float, beta: float, steps: int) -> Floats:
        v = np.zeros_like(w)
        for _ in range(steps):
            v = beta * v + gradient(w - lr * beta * v)
            w = w - lr * v
        return w

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (own_slope, np.array([8.0]), 0.25, 0.5, 2),
            (ravine_gradient, rng.normal(size=2), 0.03, 0.8, 9),
        ]

    mistakes = [
        Mistake(
            lambda g, w, lr, beta, steps: _roll(g, w, lr, beta, steps, 0),
            "That is ordinary momentum. Measure the gradient ahead of w, and not at w.",
        ),
        Mistake(
            lambda g, w, lr, beta, steps: _roll(g, w, lr, beta, steps, -lr * beta),
            "You are looking behind. The weights move against the velocity.",
        ),
        Mistake(
            lambda g, w, lr, beta, steps: _roll(g, w, lr, beta, steps, beta),
            "You look too far ahead. A velocity is multiplied by lr before it moves the weights.",
        ),
        Mistake(
            lambda g, w, lr, beta, steps: _roll(g, w, lr, beta, steps, lr),
            "You look ahead by the whole of the old velocity. Only the share beta survives.",
        ),
    ]


class UncorrectedAdam(FunctionExercise):
    name = "uncorrected-adam"
    title = "Adam without its correction"
    level, kind = "core", "derive"
    answer = "uncorrected_ratio"
    prompt = r"""
        Someone leaves out Adam's correction, and divides $m$ by $\sqrt{q}$. Both are too small at
        first, so will the early steps be too short or too long? For a steady slope, write
        `uncorrected_ratio(k, beta1, beta2)`: the length of update number `k`, counting from 1,
        divided by its length with the correction. Ignore the tiny constant.
    """
    hint = r"After $k$ updates $m = (1 - \beta_1^k)\,g$. Write $q$ in the same way."
    explanation = r"""
        We have $q = (1 - \beta_2^k)\,g^2$, so the size of the slope cancels and leaves
        $(1 - \beta_1^k)/\sqrt{1 - \beta_2^k}$. With the correction the fraction has size 1, so
        this is the ratio. For the usual values the steps are too *long*: 3.2 times at the first
        update and 6.6 times at update 12, because $q$ fills up much more slowly than $m$.
    """

    @staticmethod
    def solution(k: int, beta1: float, beta2: float) -> float:
        return (1 - beta1**k) / np.sqrt(1 - beta2**k)

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [(1, 0.5, 0.99), (7, 0.9, 0.999), (40, 0.95, 0.8)]

    mistakes = [
        Mistake(
            lambda k, a, b: (1 - a**k) / (1 - b**k),
            "Adam divides by the square root of q, so its shortfall goes under the root too.",
        ),
        Mistake(
            lambda k, a, b: np.sqrt(1 - b**k) / (1 - a**k),
            "That is upside down: it is the factor by which the correction changes the step.",
        ),
        Mistake(
            lambda k, a, b: (1 - a) / np.sqrt(1 - b),
            "That holds for the first update only. The shortfall shrinks as k grows.",
        ),
    ]

    @staticmethod
    def facts() -> None:
        m, q, ratios = 0.0, 0.0, []
        for _ in range(12):
            m, q = 0.9 * m + 0.1 * 5, 0.999 * q + 0.001 * 5**2
            ratios.append(m / np.sqrt(q))
        assert np.isclose(ratios[-1], UncorrectedAdam.solution(12, 0.9, 0.999))
        assert [round(ratios[0], 1), round(ratios[-1], 1)] == [3.2, 6.6]


class FlatBottom(FunctionExercise):
    name = "newton-on-a-power"
    title = "When Newton's method is slow"
    level, kind = "core", "derive"
    answer = "newton_factor"
    prompt = r"""
        For any $p > 1$ the curve $|x|^p$ is convex, with its minimum at 0. Each undamped Newton
        step on it multiplies $x$ by the same factor. Write `newton_factor(p)` to return that
        factor, with its sign. For which $p$ does the method diverge?
    """
    hint = "Take $x > 0$, so that the curve is $x^p$. Differentiate twice, and find $x - g/c$."
    explanation = r"""
        For positive $x$ the slope is $p\,x^{p-1}$ and the curvature is $p(p - 1)\,x^{p-2}$.

        <!-- chain: newton-on-a-power -->
        $$
        \begin{aligned}
        x + \Delta &= x - \frac{p \cdot x^{p-1}}{p \cdot (p - 1) \cdot x^{p-2}}
        && \text{Newton's step} \\
        &= x - \frac{x}{p - 1} && \text{cancel} \\
        &= \frac{p - 2}{p - 1} \cdot x && \text{a common denominator}
        \end{aligned}
        $$

        The parabola, $p = 2$, takes one step. At $p = 4$ the factor is $2/3$, and digits come at
        a steady rate, as in gradient descent. Below $p = 1.5$ the factor is under $-1$ and the run
        diverges. Quadratic convergence needs a curvature at the minimum that is neither zero nor
        infinite.
    """

    @staticmethod
    def solution(p: float) -> float:
        return (p - 2) / (p - 1)

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [(5.0,), (2.0,), (1.25,), (rng.uniform(2, 9),)]

    mistakes = [
        Mistake(
            lambda p: 1 / (p - 1), "That is the share of x that the step removes. What is left?"
        ),
        Mistake(lambda p: p / (p - 1), "You added g/c, and went uphill. The step is −g/c."),
        Mistake(
            lambda p: (p - 1) / p,
            "You divided the height by the slope. To minimise, divide the slope by the curvature.",
        ),
        Mistake(
            lambda p: abs((p - 2) / (p - 1)),
            "Keep the sign. A negative factor says that the step jumps over the minimum.",
        ),
    ]

    @staticmethod
    def facts() -> None:
        assert FlatBottom.solution(1.5) == -1


def _pooled_step(w: Floats, parts: Parts, by_size: bool) -> Any:
    """Pool the parts' means, either by the parts' sizes or equally."""
    sizes = [len(y) if by_size else 1 for _, y in parts]
    gradients = [bce_gradient(w, X, y) for X, y in parts]
    hessians = [bce_hessian(w, X, y) for X, y in parts]
    gradient = np.average(gradients, axis=0, weights=sizes)
    hessian = np.average(hessians, axis=0, weights=sizes)
    return np.linalg.solve(hessian, -gradient)


class TwoHospitals(FunctionExercise):
    name = "newton-in-parts"
    title = "Hospitals that cannot share their rows"
    level, kind = "core", "find the bug"
    answer = "shared_step"
    prompt = """
        Several hospitals want the Newton step for all their patients together, without pooling
        their records. `parts` is a list with one pair `(X, y)` for each hospital, and each `X`
        has the ones column. This code counts each hospital in proportion to its size, and still
        returns the wrong step. Mend it, without stacking the tables.
    """
    hint = "Which quantities are sums over the rows? Is the step one of them?"
    explanation = """
        The gradient and the Hessian are sums over rows. The step is a ratio of the two, and a
        mean of ratios is not the ratio of the means. So add up first, and solve once. Each
        hospital sends one vector and one small matrix, however many patients it has, and the
        result is exact. `fit` treats its blocks of rows in the same way.
    """

    @staticmethod
    def starter(w: Floats, parts: Parts) -> Floats:
        total, rows = 0.0 * w, 0
        for X, y in parts:
            H, g = bce_hessian(w, X, y), bce_gradient(w, X, y)
            total = total + len(y) * np.linalg.solve(H, -g)
            rows = rows + len(y)
        return total / rows

    @staticmethod
    def solution(w: Floats, parts: Parts) -> Any:
        H, g = np.zeros((len(w), len(w))), np.zeros(len(w))
        for X, y in parts:
            H = H + len(y) * bce_hessian(w, X, y)
            g = g + len(y) * bce_gradient(w, X, y)
        return np.linalg.solve(H, -g)

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        small = (add_bias([0, 1]), np.array([0.0, 1.0]))
        large = (add_bias([-2, 0, 3]), np.array([1.0, 0.0, 1.0]))
        return [
            (np.zeros(2), [small, large]),
            (rng.normal(size=3), [random_table(rng, n, 2) for n in (5, 14, 8)]),
        ]

    mistakes = [
        Mistake(starter, "You average the hospitals' own steps. Steps do not add up over rows."),
        Mistake(
            lambda w, parts: _pooled_step(w, parts, by_size=False),
            "A small hospital now counts as much as a large one. The library's gradient and "
            "Hessian are means, so multiply each by its number of rows.",
        ),
        Mistake(
            lambda w, parts: -_pooled_step(w, parts, by_size=True),
            "Your step goes uphill. Solve with minus the gradient.",
        ),
    ]

    @staticmethod
    def facts() -> None:
        w, parts = TwoHospitals.cases(np.random.default_rng(0))[1]
        whole = tuple(np.concatenate(pieces) for pieces in zip(*parts, strict=True))
        step = np.linalg.solve(bce_hessian(w, *whole), -bce_gradient(w, *whole))
        assert np.allclose(TwoHospitals.solution(w, parts), step)


def _penalised_step(w: Floats, X: Floats, y: Floats, pull: Any, bend: Any) -> Any:
    return np.linalg.solve(bce_hessian(w, X, y) + bend, -bce_gradient(w, X, y) - pull * w)


def _but_the_bias(w: Floats, l2: float) -> Any:
    return l2 * (np.arange(len(w)) > 0)


class PenalisedNewton(FunctionExercise):
    name = "penalised-newton-step"
    title = "Newton's step with a penalty"
    level, kind = "core", "implement"
    answer = "penalised_step"
    prompt = r"""
        Write `penalised_step(w, X, y, l2)`, which returns the undamped Newton step $\Delta$ for
        the mean cross-entropy plus $\frac{\lambda}{2}(w_1^2 + w_2^2 + \cdots)$. `X` has the ones
        column, and the bias is not penalised. You may use `bce_gradient` and `bce_hessian`.
        `np.diag(a)` makes a matrix with the vector `a` on its diagonal and zeros elsewhere.
    """
    hint = """
        Differentiate the penalty once for its gradient, and again for its Hessian. Does moving one
        weight change the penalty's slope for another?
    """
    explanation = r"""
        The penalty adds $\lambda w_j$ to each slope but the bias's. That term depends on no other
        weight, so the Hessian gains $\lambda$ on its diagonal alone. Every direction now has some
        curvature, so the equations can be solved even when two columns are identical. Repeating
        this step finds the weights of `fit(..., l2=l2)`.
    """

    @staticmethod
    def solution(w: Floats, X: Floats, y: Floats, l2: float) -> Any:
        penalty = np.full(len(w), l2)
        penalty[0] = 0
        g = bce_gradient(w, X, y) + penalty * w
        H = bce_hessian(w, X, y) + np.diag(penalty)
        return np.linalg.solve(H, -g)

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (np.array([1.0, -1.0]), add_bias([0, 1, 2]), np.array([1.0, 0.0, 1.0]), 0.5),
            (rng.normal(size=4), *random_table(rng, 10, 3), 0.03),
        ]

    mistakes = [
        Mistake(
            lambda w, X, y, l2: _penalised_step(w, X, y, l2, l2 * np.eye(len(w))),
            "You penalise the bias too. Leave entry 0 out of both the gradient and the Hessian.",
        ),
        Mistake(
            lambda w, X, y, l2: _penalised_step(w, X, y, _but_the_bias(w, l2), 0),
            "The penalty is in your gradient but not in your Hessian. It has curvature too.",
        ),
        Mistake(
            lambda w, X, y, l2: _penalised_step(w, X, y, 0, np.diag(_but_the_bias(w, l2))),
            "The penalty is in your Hessian but not in your gradient, so nothing pulls towards 0.",
        ),
        Mistake(
            lambda w, X, y, l2: _penalised_step(w, X, y, *[_but_the_bias(w, l2)] * 2),
            "Adding a vector to H broadcasts it over every row. It belongs on the diagonal only.",
        ),
        Mistake(
            lambda w, X, y, l2: _penalised_step(w, X, y, _but_the_bias(w, l2), l2),
            "Adding a number to H adds it to every entry. It belongs on the diagonal only.",
        ),
        Mistake(
            lambda w, X, y, l2: _penalised_step(w, X, y, _but_the_bias(w, l2), l2 * np.eye(len(w))),
            "Your gradient leaves the bias out, but your Hessian does not. H[0, 0] gains nothing.",
        ),
        Mistake(
            lambda w, X, y, l2: w + PenalisedNewton.solution(w, X, y, l2),
            "Those are the new weights. Return the step itself.",
        ),
    ]

    @staticmethod
    def facts() -> None:
        X, y = random_table(np.random.default_rng(0), 10, 1)
        X, w = X[:, [0, 1, 1]], np.zeros(3)
        for _ in range(8):
            w = w + PenalisedNewton.solution(w, X, y, 0.1)
        assert np.allclose(w, fit(X[:, 1:], y, l2=0.1).weights)


class NanSlipsThrough(FunctionExercise):
    name = "halving-past-nan"
    title = "The step that should have been halved"
    level, kind = "core", "find the bug"
    answer = "safe_move"
    prompt = r"""
        `safe_move(loss, x, step)` should halve the downhill `step` until the loss at `x + step`
        is a number no higher than the loss at `x`, and return that new point. It works on a
        parabola. But on $x - \log x$, from $x = 4$ with Newton's step of $-12$, it returns $-8$.
        Find out why, and mend it.
    """
    hint = "What is the loss at $-8$? Try comparing that value with a number, both ways round."
    explanation = """
        The logarithm of a negative number is `nan`, and `nan > a`, `nan < a` and `nan == a` are
        all false. So "halve while it is worse" accepts a `nan`, and "halve until it is no worse"
        refuses it. An overflow can make a `nan` in any loss, which is why the halving loop in
        `fit` is written with `not` and `<=`.
    """

    @staticmethod
    def starter(loss: Curve, x: float, step: float) -> float:
        while loss(x + step) > loss(x):
            step = step / 2
        return x + step

    @staticmethod
    def solution(loss: Curve, x: float, step: float) -> float:
        while not loss(x + step) <= loss(x):
            step = step / 2
        return x + step

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (log_valley, 4.0, -12.0),
            (square, 1.0, -11.0),
            (square, 3.0, -1.0),
            (log_valley, 11.0, -110.0),
        ]

    mistakes = [
        Mistake(starter, "A loss of nan gets through, because nan > anything is False."),
        Mistake(
            lambda loss, x, step: x + (step if loss(x + step) <= loss(x) else step / 2),
            "You halve only once. A very long step may need several halvings.",
        ),
        Mistake(
            lambda loss, x, step: NanSlipsThrough.solution(loss, x, step) - x,
            "That is the shortened step. Return the point at which it lands.",
        ),
    ]

    @staticmethod
    def facts() -> None:
        assert -(1 - 1 / 4) / (1 / 4**2) == -12
        assert NanSlipsThrough.starter(log_valley, 4, -12) == -8


def _secant(slope: Curve, before: float, x: float, steps: int, fault: str) -> float:
    curvature = (slope(x) - slope(before)) / (x - before)
    for _ in range(steps):
        if fault != "one curvature":
            curvature = (slope(x) - slope(before)) / (x - before)
        following = x - slope(x) / (1 / curvature if fault == "upside down" else curvature)
        before, x = before if fault == "first point" else x, following
    return x


class Secant(FunctionExercise):
    name = "secant-method"
    title = "Curvature from two slopes"
    level, kind = "hard", "implement"
    answer = "quasi_newton"
    prompt = """
        With one weight, BFGS comes down to Newton's method with the curvature estimated from the
        slopes at the two most recent points. Write `quasi_newton(slope, before, x, steps)`. The
        numbers `before` and `x` are the first two points, in that order. Take `steps` undamped
        steps from `x`, and return the last point. You may assume that no two points coincide.
    """
    hint = """
        The curvature is the slope of the slope, so take a rise over a run. After each step the
        old `x` becomes `before`.
    """
    explanation = """
        This is the **secant method**. On a parabola the slope is a straight line, so the estimate
        is exact and one step arrives. On other curves the two points close in together, so the
        estimate improves as the run goes on. It needs a few more steps than Newton's method, but
        only one new slope for each, and never a second derivative.
    """

    @staticmethod
    def solution(slope: Curve, before: float, x: float, steps: int) -> float:
        old_slope = slope(before)
        for _ in range(steps):
            g = slope(x)
            curvature = (g - old_slope) / (x - before)
            before, old_slope = x, g
            x = x - g / curvature
        return x

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [(cubic_slope, 0.0, 1.0, 1), (cubic_slope, 4.0, 3.0, 3), (bias_slope, 1.0, 0.0, 2)]

    mistakes = [
        Mistake(
            lambda slope, before, x, steps: _secant(slope, before, x, steps, "one curvature"),
            "You estimate the curvature only once. Estimate it afresh before every step.",
        ),
        Mistake(
            lambda slope, before, x, steps: _secant(slope, before, x, steps, "first point"),
            "Your earlier point never moves. Use the two most recent points.",
        ),
        Mistake(
            lambda slope, before, x, steps: _secant(slope, before, x, steps, "upside down"),
            "Your curvature is upside down. It is the change in slope over the change in x, "
            "and the step divides by it.",
        ),
    ]


def _roots(c: float, lr: float, beta: float) -> Any:
    return np.roots([1, lr * c - 1 - beta, beta])


class MomentumFactor(FunctionExercise):
    name = "momentum-factor"
    title = "How fast is momentum?"
    level, kind = "hard", "derive"
    answer = "momentum_factor"
    prompt = r"""
        On the parabola $cx^2/2$, plain descent multiplies $x$ by $1 - \eta c$ at each update. For
        momentum, write $x_{k+1}$ in terms of $x_k$ and $x_{k-1}$, with no $v$. Then try
        $x_k = r^k$, which gives a quadratic equation for $r$. Every run is a mixture of its two
        solutions, so the root of larger size sets the pace. Write `momentum_factor(c, lr, beta)`
        to return that size.

        `np.roots([1, a, b])` solves $r^2 + ar + b = 0$. The roots may be complex numbers, which
        means that the run swings to and fro, and `np.abs` gives their sizes all the same.
    """
    hint = r"The last update was $x_k = x_{k-1} - \eta v$, which tells you what $\eta v$ is."
    explanation = r"""
        Let $v$ be the velocity that brought us to $x_k$, so that $\eta v = x_{k-1} - x_k$.

        <!-- chain: momentum-recurrence -->
        $$
        \begin{aligned}
        x_{k+1} &= x_k - \eta \cdot (\beta v + c x_k) && \text{the update rule} \\
        &= x_k - \beta \cdot (x_{k-1} - x_k) - \eta c x_k && \text{put in } \eta v \\
        &= (1 + \beta - \eta c) \cdot x_k - \beta x_{k-1} && \text{collect}
        \end{aligned}
        $$

        So $r^2 - (1 + \beta - \eta c)\,r + \beta = 0$. The roots multiply to $\beta$, and when
        they are complex they have the same size, $\sqrt{\beta}$, *whatever the curvature*. That
        is how momentum serves both directions of a ravine at once. In Figure 7.2, with
        $\eta = 0.03$ and $\beta = 0.7$, the factor is 0.837 for both $c = 1$ and $c = 100$. Plain
        descent at its best rate manages only 0.98.
    """

    @staticmethod
    def solution(c: float, lr: float, beta: float) -> float:
        roots = np.roots([1, -(1 + beta - lr * c), beta])
        return np.abs(roots).max()

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [(1.0, 0.1, 0.2), (2.0, 0.25, 0.0), (5.0, 0.1, 0.8), (40.0, 0.1, 0.5)]

    mistakes = [
        Mistake(
            lambda *case: np.abs(_roots(*case)).min(),
            "That is the smaller root. Its part of the run dies away first, and leaves the other.",
        ),
        Mistake(
            lambda *case: np.abs(_roots(*case).max()),
            "Take the sizes before the maximum. A negative root can be the larger in size.",
        ),
        Mistake(
            lambda c, lr, beta: np.abs(np.roots([1, lr * c - 1, beta])).max(),
            "The old velocity is a difference of two points, so β multiplies the current one too.",
        ),
        Mistake(
            lambda c, lr, beta: np.sqrt(beta),
            "That holds only when the roots are complex. Real roots can differ in size.",
        ),
        Mistake(
            lambda c, lr, beta: np.abs(np.roots([1, lr * c - 1 - beta, -beta])).max(),
            "Check the sign of the last term. The earlier point enters the update with −β, and "
            "changes sign when you move it to the left.",
        ),
    ]

    @staticmethod
    def facts() -> None:
        assert [round(MomentumFactor.solution(c, 0.03, 0.7), 3) for c in (1, 100)] == [0.837] * 2
        assert round(MomentumFactor.solution(1, 2 / 101, 0), 2) == 0.98
