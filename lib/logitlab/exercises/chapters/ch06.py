"""Exercises for chapter 6: conditioning, separation, collinearity and the L2 penalty."""

from collections.abc import Callable
from typing import Any

import numpy as np

from logitlab import add_bias, bce_gradient, bce_hessian
from logitlab.exercises.exercise import Case, FunctionExercise, Mistake, NumberExercise
from logitlab.functions import Floats


def _bowl(rng: np.random.Generator, *curvatures: float) -> Floats:
    """Return a Hessian with these eigenvalues, and axes that point in random directions."""
    axes = np.linalg.qr(rng.normal(size=(len(curvatures), len(curvatures))))[0]
    return (axes * curvatures) @ axes.T


class AxesByHand(NumberExercise):
    name = "bowl-axes-by-hand"
    title = "A turned bowl by hand"
    level, kind = "warm-up", "predict"
    answer = "limit_and_kappa"
    atol = 0.006
    prompt = r"""
        A bowl's Hessian has the rows $(10, -6)$ and $(-6, 10)$. Without a computer, find the
        learning rate above which descent diverges, and the condition number. Give the two as a
        pair, in that order.
    """
    hint = "Multiply the Hessian by $(1, 1)$ and by $(1, -1)$. Is either vector turned?"
    explanation = r"""
        The Hessian takes $(1, 1)$ to $(4, 4)$ and $(1, -1)$ to $(16, -16)$. Neither is turned, so
        they are the axes, with curvatures 4 and 16. The limit is $2/16 = 0.125$ and $\kappa$ is 4.
        The diagonal alone would suggest a round bowl with a limit of 0.2. The sign of the other
        entry decides only which way the valley runs.
    """

    @staticmethod
    def solution() -> tuple[float, float]:
        flattest, sharpest = 10 - 6, 10 + 6
        return 2 / sharpest, sharpest / flattest

    mistakes = [
        Mistake((0.2, 1), "The diagonal gives the curvatures along the weights, not the axes."),
        Mistake((0.5, 4), "The sharpest curvature limits the rate. You used the flattest."),
        Mistake((0.0625, 4), "That rate lands in one update on the sharp axis. The limit is more."),
        Mistake((0.125, 0.25), "The condition number is the largest curvature over the smallest."),
    ]

    @staticmethod
    def facts() -> None:
        assert np.allclose(np.linalg.eigvalsh([[10, -6], [-6, 10]]), [4, 16])


class CurvatureAlong(FunctionExercise):
    name = "curvature-along-a-direction"
    title = "The curvature on the way home"
    level, kind = "warm-up", "implement"
    answer = "curvature_between"
    prompt = """
        A bowl has the same Hessian `H`, of shape `(d, d)`, everywhere. You walk in a straight line
        from the weights `start` to different weights `end`, both of shape `(d,)`. Write
        `curvature_between(H, start, end)`, which returns the curvature along that line.
    """
    hint = "The chapter's formula expects a direction of one particular length."
    explanation = r"""
        The formula $u^\top H u$ holds for a direction of length 1. Since $u$ appears twice, a
        vector twice as long would give four times the answer, although the bowl is the same.
        Whichever line you take, the result lies between the smallest eigenvalue and the largest.
    """

    @staticmethod
    def solution(H: Floats, start: Floats, end: Floats) -> Any:
        u = (end - start) / np.linalg.norm(end - start)
        return u @ H @ u

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (np.array([[2.0, 1.0], [1.0, 3.0]]), np.array([1.0, 0.0]), np.array([4.0, 4.0])),
            (_bowl(rng, 1, 2, 7), *rng.normal(size=(2, 3))),
            (_bowl(rng, 0.1, 1, 3, 20), *rng.normal(size=(2, 4))),
        ]

    mistakes = [
        Mistake(
            lambda H, a, b: (b - a) @ H @ (b - a),
            "Your answer grows with the length of the walk. Make the direction's length 1 first.",
        ),
        Mistake(
            lambda H, a, b: (b - a) @ H @ (b - a) / np.linalg.norm(b - a),
            "You divided by the length once, but the direction appears twice.",
        ),
        Mistake(
            lambda H, a, b: np.linalg.norm(H @ (b - a)) / np.linalg.norm(b - a),
            "That is the length of Hu. Only the part of Hu that points along u counts.",
        ),
        Mistake(
            lambda H, a, b: b @ H @ b / (b @ b),
            "The walk does not begin at zero. Its direction is end minus start.",
        ),
    ]


class ConstantColumn(FunctionExercise):
    name = "standardise-constant-column"
    title = "The column that never varies"
    level, kind = "core", "find the bug"
    answer = "standardise_columns"
    atol = 1e-6
    prompt = """
        This standardises each column of `features`, which has shape `(n, k)`. It worked for months.
        Then someone used it on the patients of a single hospital, with the hospital's number as a
        column, and every weight came out as `nan`. Mend it, so that a column that never varies
        becomes all zeros and the others are standardised as before. What weight should such a
        column get?
    """
    hint = "What is the standard deviation of that column, and what is left of it after centring?"
    explanation = """
        Centring turns the column into zeros, and its standard deviation is zero too, so we were
        dividing 0 by 0. One `nan` column spoils every score, and through the residuals every
        weight. Dividing that column by 1 leaves the zeros alone.

        A constant column is a multiple of the ones column, so it is collinear and the data cannot
        choose its weight. As zeros it has no gradient, and a weight that starts at zero stays
        there. The same accident happens if you call `add_bias` before standardising. We test the
        range and not the standard deviation, which rounding can leave a little above zero.
    """

    @staticmethod
    def starter(features: Floats) -> Floats:
        return (features - features.mean(axis=0)) / features.std(axis=0)

    @staticmethod
    def solution(features: Floats) -> Floats:
        varies = features.max(axis=0) > features.min(axis=0)
        spread = np.where(varies, features.std(axis=0), 1)
        return (features - features.mean(axis=0)) / spread

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (np.array([[1.0, 7.0], [3.0, 7.0], [8.0, 7.0]]),),
            (rng.normal(size=(6, 3)) * [0.2, 5, 40] + [3, 0, -9],),
            (rng.normal(size=(8, 4)) * [0, 2, 0, 0.3] + [-2, 1, 0, 5],),
            (np.array([[0.1, 2.0], [0.1, 5.0], [0.1, 6.0]]),),
        ]

    mistakes = [
        Mistake(starter, "A column that never varies has no spread, so this divides 0 by 0."),
        Mistake(
            lambda f: (f - f.mean(axis=0)) / f.std(),
            "That is one standard deviation for the whole table. Each column needs its own.",
        ),
        Mistake(
            lambda f: (f - f.mean(axis=0)) / np.maximum(f.std(axis=0), 1),
            "Columns with a small spread must still be scaled. Only a constant one is special.",
        ),
        Mistake(
            lambda f: (f - f.mean(axis=0)) / np.where(f.std(axis=0) == 0, 1, f.std(axis=0)),
            "Nearly. Rounding gives a column of 0.1s a standard deviation just above 0, so it "
            "slips past your test. Compare the column's largest and smallest values instead.",
        ),
        Mistake(
            lambda f: ConstantColumn.solution(f)[:, f.std(axis=0) > 0],
            "Dropping the column shifts the others to new places. Keep it, as zeros.",
        ),
    ]


class MatchSklearn(NumberExercise):
    name = "sklearn-c-for-more-rows"
    title = "The same penalty on more rows"
    level, kind = "core", "predict"
    answer = "both_cs"
    atol = 0.0006
    prompt = """
        You fit 200 rows with `l2=0.01`. Which `C` makes scikit-learn give the same weights? You
        then list every row four times. Which `C` gives those same weights now? Answer with the
        pair.
    """
    hint = "What does repeating the rows do to a mean loss? What does it do to a summed one?"
    explanation = r"""
        $C = 1/(n\lambda)$ is $1/(200 \times 0.01) = 0.5$. Repeating the rows leaves our mean loss,
        and so our answer, as it was. But it multiplies scikit-learn's summed loss by 4, so $C$ must
        fall to 0.125 to keep the balance. With $C$ held fixed the penalty fades as the data grows,
        which is why the default matters much on 23 flights and little on a million rows.
    """

    @staticmethod
    def solution() -> tuple[float, float]:
        return 1 / (200 * 0.01), 1 / (4 * 200 * 0.01)

    mistakes = [
        Mistake((100, 100), "C is not 1/λ. It multiplies the summed loss, so n comes into it."),
        Mistake((0.5, 0.5), "The first is right. But C multiplies a sum, and the sum has grown."),
        Mistake((0.5, 2), "The summed loss is now larger. Should its multiplier rise or fall?"),
        Mistake((2, 8), "Those are nλ. A strong penalty is a small C."),
    ]

    @staticmethod
    def facts() -> None:
        assert np.allclose(MatchSklearn.solution(), (0.5, 0.125))


class HasMinimum(FunctionExercise):
    name = "one-feature-has-minimum"
    title = "Know before you train"
    level, kind = "core", "implement"
    answer = "has_minimum"
    prompt = """
        With one feature and a bias, you can tell whether the cross-entropy has a minimum without
        training at all. Write `has_minimum(x, y)`, which returns `True` or `False`. Both arrays
        have shape `(n,)`. The labels include both 0 and 1, and `x` is not constant.
    """
    hint = """
        A boundary is now one point on the line. Compare the ends of the two classes' ranges, and
        remember what happened at a gap of 0 in Figure 6.3.
    """
    explanation = """
        The weights run away if some point on the line has no example on its wrong side. That can
        happen in two ways, with class 1 above or below, and a minimum needs both ruled out. The
        comparisons are strict, because examples exactly on the boundary keep a score of zero as the
        weights grow, and so never push back.

        With more features, testing the columns one by one is not enough: a slanting boundary can
        separate classes that overlap in every column.
    """

    @staticmethod
    def solution(x: Floats, y: Floats) -> Any:
        zeros, ones = x[y == 0], x[y == 1]
        return ones.min() < zeros.max() and zeros.min() < ones.max()

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        tables = [
            ([1, 2, 3], [0, 0, 1]),
            ([1, 2, 3], [0, 1, 0]),
            ([4, -1, 6, 2, 5], [0, 1, 0, 1, 0]),
            ([1, 2, 2, 3, 5], [0, 0, 1, 1, 1]),
            ([3, 7, 3, 1, 8], [1, 0, 0, 1, 0]),
            ([5, 1, 4, 2, 9], [0, 0, 1, 0, 1]),
            ([2, 2, 6, 6, 6], [0, 1, 0, 1, 1]),
        ]
        return [(np.array(x, dtype=float), np.array(y, dtype=float)) for x, y in tables]

    mistakes = [
        Mistake(
            lambda x, y: x[y == 1].min() < x[y == 0].max(),
            "Class 1 can also lie wholly below class 0. A negative weight separates those.",
        ),
        Mistake(
            lambda x, y: x[y == 1].min() <= x[y == 0].max() and x[y == 0].min() <= x[y == 1].max(),
            "Classes that only touch are partially separated, and the weights still grow.",
        ),
        Mistake(
            lambda x, y: not HasMinimum.solution(x, y),
            "This is the wrong way round. It is overlapping classes that have a minimum.",
        ),
    ]


class WeightDecay(FunctionExercise):
    name = "weight-decay-update"
    title = "Shrink, then step"
    level, kind = "core", "find the bug"
    answer = "decay_update"
    prompt = r"""
        The L2 penalty is also called **weight decay**, because an update can be written as "shrink
        the weights a little, then take the usual step". This function should return the weights
        after one update of descent on $L_\lambda$. `X` has shape `(n, d)` and includes the ones
        column. Find its two bugs, and keep the form: a shrinking factor, then the usual step.
    """
    hint = r"""
        Put the slope of $L_\lambda$ into the update rule, and collect the terms in $w_j$. Does
        that hold for every $j$?
    """
    explanation = r"""
        For any weight but the bias, the update is

        <!-- chain: weight-decay -->
        $$
        \begin{aligned}
        w_j - \eta \cdot \frac{\partial L_\lambda}{\partial w_j}
        &= w_j - \eta \cdot \left(\frac{\partial L}{\partial w_j} + \lambda \cdot w_j\right)
        && \text{the penalised slope} \\
        &= (1 - \eta \cdot \lambda) \cdot w_j - \eta \cdot \frac{\partial L}{\partial w_j}
        && \text{collect } w_j
        \end{aligned}
        $$

        The factor is $1 - \eta\lambda$. Without the $\eta$ the run still converges, but to the
        answer for a penalty of $\lambda/\eta$, so changing the learning rate changes the model.
        The second bug shrank the bias. PyTorch's optimisers have a `weight_decay` option that
        shrinks every parameter which you hand them, the bias included.
    """

    @staticmethod
    def starter(w: Floats, X: Floats, y: Floats, lr: float, l2: float) -> Floats:
        return (1 - l2) * w - lr * bce_gradient(w, X, y)

    @staticmethod
    def solution(w: Floats, X: Floats, y: Floats, lr: float, l2: float) -> Floats:
        shrunk = np.append(w[0], (1 - lr * l2) * w[1:])
        return shrunk - lr * bce_gradient(w, X, y)

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        tiny = add_bias(np.array([-1.0, 0.0, 2.0])), np.array([1.0, 0.0, 1.0])
        larger = add_bias(rng.normal(size=(7, 3))), (np.arange(7) % 3 == 0).astype(float)
        return [(np.array([1.0, 2.0]), *tiny, 0.5, 0.2), (rng.normal(size=4), *larger, 0.1, 0.7)]

    mistakes = [
        Mistake(starter, "Even with a tiny learning rate, this would shrink the weights a lot."),
        Mistake(
            lambda w, X, y, lr, l2: (1 - lr * l2) * w - lr * bce_gradient(w, X, y),
            "The factor is right now. But one of the weights is not in the penalty.",
        ),
        Mistake(
            lambda w, X, y, lr, l2: WeightDecay.solution(w, X, y, lr, l2 / lr),
            "The bias is safe now. But the learning rate multiplies the penalty's slope too.",
        ),
        Mistake(
            lambda w, X, y, lr, l2: WeightDecay.solution(w, X, y, lr, 2 * l2),
            "This shrinks twice too much. The half in the penalty cancels the 2 from the square.",
        ),
        Mistake(
            lambda w, X, y, lr, l2: WeightDecay.solution(
                np.append(w[0], (1 - lr * l2) * w[1:]), X, y, lr, 0
            ),
            "You took the gradient at the shrunken weights. Take it at the weights you were given.",
        ),
    ]


class SafeEverywhere(FunctionExercise):
    name = "rate-safe-everywhere"
    title = "A rate that is safe everywhere"
    level, kind = "core", "derive"
    answer = "rate_limit"
    prompt = r"""
        The Hessian of the cross-entropy changes with the weights, so a rate that is safe in one
        place may not be in another. Find the largest curvature that the mean loss has at *any*
        weights and in any direction. Write `rate_limit(X)`, which returns 2 divided by it. `X` has
        shape `(n, d)` and includes the ones column.
    """
    hint = r"""
        The curvature is the mean of $b^2 \sigma'(z)$. How large can $\sigma'$ be, and are there
        weights that make it that large for every example at once?
    """
    explanation = r"""
        The sigmoid's slope peaks at $1/4$, at a score of zero, and zero weights put every example
        there. So in every direction the loss is most sharply curved at $w = 0$, where the Hessian
        is $X^\top X/(4n)$. Any rate under 2 divided by its largest eigenvalue lowers the loss at
        every update, wherever we are. We can thus choose a rate before training, without even
        seeing the labels.
    """

    @staticmethod
    def solution(X: Floats) -> float:
        curvatures, _ = np.linalg.eigh(X.T @ X / (4 * len(X)))
        return 2 / curvatures[-1]

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (add_bias(np.array([0.0, 1.0, 2.0])),),
            (add_bias(rng.normal(size=(9, 3))),),
            (add_bias(rng.normal(5, 2, size=(12, 2))),),
        ]

    mistakes = [
        Mistake(
            lambda X: SafeEverywhere.solution(X) / 4,
            "That is four times too cautious. How large can the sigmoid's slope be?",
        ),
        Mistake(
            lambda X: SafeEverywhere.solution(X) / len(X),
            "That is the limit for the summed loss. Our Hessian is a mean.",
        ),
        Mistake(
            lambda X: 8 / np.mean(X**2, axis=0).max(),
            "You used the diagonal. A slanting direction can be sharper than any one weight's.",
        ),
        Mistake(
            lambda X: 8 / np.linalg.eigvalsh(X.T @ X / len(X))[0],
            "You used the flattest curvature. eigh puts the largest eigenvalue last.",
        ),
        Mistake(
            lambda X: SafeEverywhere.solution(X) / 2,
            "That is 1 over the curvature, a good rate to use. The limit is 2 over it.",
        ),
    ]

    @staticmethod
    def facts() -> None:
        X = add_bias(np.array([0.0, 1.0, 2.0]))
        assert np.allclose(bce_hessian([0, 0], X, [0, 1, 0]), X.T @ X / 12)


def _in_axes(H: Floats, lr: float, k: int) -> tuple[Floats, Floats]:
    curvatures, axes = np.linalg.eigh(H)
    return (1 - lr * curvatures) ** k, axes


class SkipAhead(FunctionExercise):
    name = "error-along-the-axes"
    title = "Descent without the loop"
    level, kind = "core", "implement"
    answer = "error_after"
    prompt = """
        On a bowl with Hessian `H`, of shape `(d, d)`, the weights start at the minimum plus
        `error`, of shape `(d,)`. Write `error_after(H, error, lr, k)`, which returns the error
        vector after `k` updates. Use the axes of the bowl and no loop over the updates, so that a
        million of them cost no more than one.
    """
    hint = """
        The amount of a vector that lies along an axis of length 1 is its dot product with that
        axis. Split the error in this way, shrink each amount by its own factor, and add the axes
        up again in the new amounts.
    """
    explanation = r"""
        The axes are the columns of `axes`, so `axes.T @ error` takes all the dot products. Each
        amount is multiplied by $1 - \eta c$ at every update, and `axes @` rebuilds a vector from
        the amounts. This is chapter 1's formula for the error, used once for each axis. After many
        updates only the part with the factor largest in size is left, which at a modest rate is
        why a slow run ends up creeping along the flattest axis.
    """

    @staticmethod
    def solution(H: Floats, error: Floats, lr: float, k: int) -> Floats:
        curvatures, axes = np.linalg.eigh(H)
        amounts = axes.T @ error
        return axes @ ((1 - lr * curvatures) ** k * amounts)

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (np.array([[2.0, 1.0], [1.0, 2.0]]), np.array([4.0, 0.0]), 0.25, 2),
            (_bowl(rng, 0.5, 2, 9), rng.normal(size=3), 0.2, 5),
            (_bowl(rng, 0.001, 0.01, 1, 6), rng.normal(size=4), 0.1, 2000),
        ]

    mistakes = [
        Mistake(
            lambda H, e, lr, k: (1 - lr * np.diag(H)) ** k * e,
            "The weights disturb each other, so the diagonal is not enough. Use the axes.",
        ),
        Mistake(
            lambda H, e, lr, k: _in_axes(H, lr, k)[0] * e,
            "Each factor belongs to an axis, not to a weight. Split the error along the axes.",
        ),
        Mistake(
            lambda H, e, lr, k: _in_axes(H, lr, k)[0] * (np.linalg.eigh(H)[1].T @ e),
            "Those are the amounts along the axes. Turn them back into an error in the weights.",
        ),
        Mistake(
            lambda H, e, lr, k: (
                np.linalg.eigh(H)[1].T @ (_in_axes(H, lr, k)[0] * (np.linalg.eigh(H)[1] @ e))
            ),
            "You took the rows for the axes. eigh returns them as columns.",
        ),
        Mistake(
            lambda H, e, lr, k: (np.eye(len(e)) - lr * H) ** k @ e,
            "On a matrix, ** raises each entry to the power. It does not repeat the product.",
        ),
    ]


class UnequalCopies(FunctionExercise):
    name = "penalty-shares-copies"
    title = "Which copy gets the weight?"
    level, kind = "hard", "derive"
    answer = "shared_weights"
    prompt = r"""
        A table holds one measurement twice, in different units and *not* standardised: the first
        column is $x$ and the second is $ax$. We fit it with an L2 penalty, and find that the score
        rises by $t$ for each unit of $x$. How did the fit share that between the columns? Write
        `shared_weights(a, t)`, which takes two numbers and returns $w_1$ and $w_2$.
    """
    hint = r"""
        All the pairs with $w_1 + a w_2 = t$ have the same cross-entropy, so the penalty alone
        chooses. Write it in terms of $w_2$, and set its slope to zero.
    """
    explanation = r"""
        With $w_1 = t - a w_2$, the slope of the sum of squares is

        <!-- chain: shared-penalty -->
        $$
        \begin{aligned}
        \frac{d}{dw_2}\left((t - a w_2)^2 + w_2^2\right) &= -2 a (t - a w_2) + 2 w_2
        && \text{the chain rule} \\
        &= 2 \left((1 + a^2) w_2 - a t\right) && \text{collect } w_2
        \end{aligned}
        $$

        This is zero at $w_2 = at/(1 + a^2)$, which leaves $w_1 = t/(1 + a^2)$. Equal copies share
        equally. Otherwise the column with the larger numbers gets the larger weight, because it
        moves the score more cheaply. With $a = 10$ it does 100 times as much of the work. To an L2
        penalty, large numbers look like importance, and that is why we standardise first.
    """

    @staticmethod
    def solution(a: float, t: float) -> tuple[float, float]:
        return t / (1 + a**2), a * t / (1 + a**2)

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [(2.0, 5.0), (1.0, -3.0), (-0.5, 2.0), (rng.uniform(3, 9), rng.normal())]

    mistakes = [
        Mistake(
            lambda a, t: (t / 2, t / (2 * a)),
            "This shares the work equally. A pair with smaller squares gives the same scores.",
        ),
        Mistake(
            lambda a, t: (t / (1 + a), t / (1 + a)),
            "Equal weights are cheapest only for equal columns. Minimise the sum of the squares.",
        ),
        Mistake(
            lambda a, t: (t / 2, t / 2),
            "These weights change the scores. The second one multiplies ax, not x.",
        ),
        Mistake(
            lambda a, t: UnequalCopies.solution(a, t)[::-1],
            "The two are swapped. The weight for x comes first, then the one for ax.",
        ),
    ]

    @staticmethod
    def facts() -> None:
        first, second = UnequalCopies.solution(10, 1)
        assert np.isclose(10 * second / first, 100)


def _stretched(times_h: Callable[[Floats], Floats], u: Floats, rounds: int) -> Floats:
    for _ in range(rounds):
        u = times_h(u)
    return u


class PowerIteration(FunctionExercise):
    name = "sharpest-without-hessian"
    title = "The sharpest axis, without the Hessian"
    level, kind = "hard", "implement"
    answer = "sharpest_curvature"
    rtol = 1e-4
    prompt = """
        A model with a million weights has a Hessian too large to store. But $Hu$ costs little: it
        is how the gradient changes along $u$. Write `sharpest_curvature(times_h, start)`, which
        returns the largest eigenvalue using only the function `times_h(u)`, which gives $Hu$.
        Do not rebuild $H$ from it, column by column.
        `start` has shape `(d,)` and some part along every axis. The eigenvalues are positive, and
        the largest is at least twice the next. Be accurate to five digits.
    """
    hint = """
        What does multiplying by $H$ do to the part of a vector along each axis? What is left if
        you do it 100 times, and how can you stop the numbers from overflowing?
    """
    explanation = r"""
        Each multiplication stretches the part along each axis by that axis's eigenvalue. The
        sharpest part grows at least twice as fast as any other, so the vector swings round to the
        sharpest axis. Only its direction matters, so we reset its length to 1 each time, and at the
        end $u^\top H u$ is the curvature. This is **power iteration**. A diverging run of descent
        does much the same by accident, which is why it bounces across the valley and not along it.
    """

    @staticmethod
    def solution(times_h: Callable[[Floats], Floats], start: Floats) -> Any:
        u = start
        for _ in range(100):
            u = times_h(u)
            u = u / np.linalg.norm(u)
        return u @ times_h(u)

    @staticmethod
    def run(answer: Callable[..., Any], H: Floats, start: Floats) -> Any:  # type: ignore[override]
        return answer(lambda u: H @ u, start)

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (np.array([[3.0, 2.0], [2.0, 3.0]]), np.array([2.0, 0.0])),
            (_bowl(rng, 0.1, 0.2, 0.45), rng.normal(size=3)),
            (_bowl(rng, 1, 30, 500, 4e4, 1e5), rng.normal(size=5)),
        ]

    mistakes = [
        Mistake(
            lambda f, u: u @ f(u) / (u @ u),
            "That is the curvature along start. First turn the vector towards the sharpest axis.",
        ),
        Mistake(
            lambda f, u: np.linalg.norm(f(u)) / np.linalg.norm(u),
            "One multiplication turns the vector only part of the way. Repeat it.",
        ),
        Mistake(
            lambda f, u: (v := f(u)) @ f(v) / (v @ v),
            "You turned the vector once, which is only part of the way to the axis. Keep going.",
        ),
        Mistake(
            lambda f, u: (v := _stretched(f, u, 100)) @ f(v) / (v @ v),
            "The vector overflows when the curvature is large. Reset its length in every round.",
        ),
        Mistake(
            lambda f, u: max(e @ f(e) for e in np.eye(len(u))),
            "That is the largest entry on the diagonal. The sharpest axis may be slanting.",
        ),
    ]
