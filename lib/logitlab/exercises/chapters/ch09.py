"""Exercises for chapter 9, reading the coefficients."""

from typing import Any

import numpy as np

from logitlab import add_bias, logit, sigmoid
from logitlab.exercises.exercise import Case, FunctionExercise, Mistake, NumberExercise
from logitlab.functions import Floats


def _rows(rng: np.random.Generator, n: int, features: int) -> Floats:
    return add_bias(rng.normal(1, 1, size=(n, features)))


class PlanAStudy(NumberExercise):
    name = "rows-for-an-interval"
    title = "How large a study?"
    level, kind = "warm-up", "predict"
    answer = "rows_needed"
    atol = 11
    prompt = """
        A trial run with 80 rows gives a weight a standard error of 0.5. You want its 95% interval
        to reach only 0.28 to either side of the estimate. Guess how many rows of the same sort you
        need in all, and then work it out.
    """
    hint = "How far does the interval reach now? By what factor must the variance fall?"
    explanation = r"""
        The interval now reaches $1.96 \times 0.5 = 0.98$, which is 3.5 times too far. The variance
        must fall by the square of that, 12.25, and it falls as $1/n$. So you need 980 rows.
        Precision is dear: one more decimal place costs a hundred times the data.
    """

    @staticmethod
    def solution() -> float:
        return 80 * (1.96 * 0.5 / 0.28) ** 2

    mistakes = [
        Mistake(280, "The width falls with the square root of the number of rows."),
        Mistake(255, "You made the standard error 0.28. The interval reaches 1.96 of those."),
        Mistake(3920, "You made the whole width 0.28. It may reach that far on each side."),
        Mistake(900, "That is how many more you need. The question asks for the total."),
    ]

    @staticmethod
    def facts() -> None:
        assert np.allclose([1.96 * 0.5, 0.98 / 0.28, 3.5**2], [0.98, 3.5, 12.25])
        assert np.isclose(PlanAStudy.solution(), 980)


_SIDES = np.array([-1.96, 1.96])


class RatioForAStep(FunctionExercise):
    name = "odds-ratio-interval"
    title = "An interval for any step"
    level, kind = "warm-up", "implement"
    answer = "ratio_interval"
    rtol = 1e-3
    prompt = """
        Write `ratio_interval(weight, error, step)`. Given a weight and its standard error, return
        the two ends of the 95% interval for the odds ratio when the feature changes by `step`,
        the smaller end first. All three are single numbers, and `step` may be negative. Use 1.96.
    """
    hint = "Find the two ends for the weight. What odds ratio would each of them give?"
    explanation = """
        If the true weight lies between two ends, its odds ratio lies between theirs, so the
        interval holds the truth just as often. A negative step swaps the ends. The result is not
        centred on the estimate: it reaches the same *factor* above and below, which is why an odds
        ratio is never quoted as plus or minus something.
    """

    @staticmethod
    def solution(weight: float, error: float, step: float) -> Floats:
        ends = np.array([weight - 1.96 * error, weight + 1.96 * error])
        return np.sort(np.exp(step * ends))

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [(0.5, 0.1, 2.0), (-0.2, 0.15, -5.0), (rng.normal(), 0.4, 0.5)]

    mistakes = [
        Mistake(
            lambda w, se, a: np.exp(a * (w + _SIDES * se)),
            "With a negative step, the larger weight gives the smaller odds ratio.",
        ),
        Mistake(
            lambda w, se, a: np.exp(a * w + _SIDES * se),
            "The step multiplies the weight's error as well as the weight.",
        ),
        Mistake(
            lambda w, se, a: np.exp(a * w) + _SIDES * se,
            "The standard error is in log-odds. Find the ends before you take exponentials.",
        ),
        Mistake(
            lambda w, se, a: np.sort(a * (w + _SIDES * se)),
            "Those are changes in the log-odds. Turn them into factors for the odds.",
        ),
    ]


class NewBaseline(NumberExercise):
    name = "another-baseline"
    title = "Another baseline"
    level, kind = "warm-up", "predict"
    answer = "new_weights"
    atol = 0.01
    prompt = """
        A model predicts lateness from the way that people travel. With walking as the baseline, the
        bias is −2, the bus has the weight 1.5 and the train 0.4. We refit with the bus as the
        baseline. Give a list of the new bias, the weight of walking and the weight of the train.
    """
    hint = "Write down the score of each way to travel. Refitting changes none of the three."
    explanation = """
        The scores are −2 for walking, −0.5 for the bus and −1.6 for the train. The new bias is the
        bus's score, −0.5, and the weights are the differences from it: −1.5 and −1.1. The train's
        weight has changed sign, though the trains run as they did. A level's weight means nothing
        until you know its baseline.
    """

    @staticmethod
    def solution() -> list[float]:
        walk, bus, train = -2, -2 + 1.5, -2 + 0.4
        return [bus, walk - bus, train - bus]

    mistakes = [
        Mistake([-0.5, -1.5, 0.4], "The train is now compared with the bus, so its weight moves."),
        Mistake([-2, -1.5, -1.1], "The bias is the score of the baseline, which is now the bus."),
        Mistake([-0.5, -2, -1.6], "The last two are scores. A weight is a difference of scores."),
    ]

    @staticmethod
    def facts() -> None:
        assert np.allclose(NewBaseline.solution(), [-0.5, -1.5, -1.1])


def _summed_hessian(w: Floats, X: Floats) -> Floats:
    y_hat = sigmoid(X @ w)
    return (X.T * y_hat * (1 - y_hat)) @ X


class ErrorsTooSmall(FunctionExercise):
    name = "errors-from-the-diagonal"
    title = "Too sure of itself"
    level, kind = "core", "find the bug"
    answer = "standard_errors"
    prompt = """
        This should return the standard errors of fitted weights `w`, with shape `(d,)`. `X` has
        shape `(n, d)` and includes the ones column. It is right for a model with only a bias, but
        on the flights its answers are far too small. Mend it, and say what it was measuring.
    """
    hint = "Which entries of the Hessian does it never use? What do they say about the valley?"
    explanation = """
        The reciprocal of the diagonal is not the diagonal of the inverse. A diagonal entry of $H$
        is the curvature as one weight moves and the others are held still, so the faulty function
        gave the error that a weight would have if all the others were known. But they are
        estimated too, and can make up for it. On the flights a steeper weight with a larger bias
        fits almost as well. The inverse allows for that long, slanting valley, and it is why
        nearly collinear columns have large standard errors.
    """

    @staticmethod
    def starter(w: Floats, X: Floats) -> Floats:
        y_hat = sigmoid(X @ w)
        H = (X.T * y_hat * (1 - y_hat)) @ X / len(X)
        return np.sqrt(1 / np.diag(len(X) * H))

    @staticmethod
    def solution(w: Floats, X: Floats) -> Floats:
        y_hat = sigmoid(X @ w)
        H = (X.T * y_hat * (1 - y_hat)) @ X / len(X)
        return np.sqrt(np.diag(np.linalg.inv(len(X) * H)))

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        tiny = add_bias(np.array([1.0, 2.0, 3.0]))
        return [(np.zeros(2), tiny), (rng.normal(size=4) / 2, _rows(rng, 30, 3))]

    mistakes = [
        Mistake(starter, "Each weight is treated as if all the others were known exactly."),
        Mistake(
            lambda w, X: ErrorsTooSmall.solution(w, X) * np.sqrt(len(X)),
            "These do not shrink as rows are added. H is a mean, and you need the sum's curvature.",
        ),
        Mistake(
            lambda w, X: ErrorsTooSmall.solution(w, X) ** 2,
            "Those are the variances. A standard error is a standard deviation.",
        ),
        Mistake(
            lambda w, X: np.sqrt(np.diag(_summed_hessian(w, X))),
            "More curvature should give a smaller error. Something needs inverting.",
        ),
    ]


class FourCounts(FunctionExercise):
    name = "error-from-four-counts"
    title = "A standard error from four counts"
    level, kind = "core", "derive"
    answer = "weight_and_error"
    rtol = 1e-4
    prompt = """
        A model has a bias and one indicator. The baseline group has `a` labels of 1 and `b` of 0.
        The other group has `c` labels of 1 and `d` of 0. No count is zero. Derive the indicator's
        weight and its standard error, and write `weight_and_error(a, b, c, d)` to return them in
        that order, with no fitting and no matrices.
    """
    hint = r"""
        Treat each group as a model with only a bias, whose $\hat{y}$ is its share of 1s. Find $nH$
        for it. The weight is the difference between two independent estimates, and the variances
        add for a difference as they do for a sum.
    """
    explanation = r"""
        The baseline group's score is $\log(a/b)$. Each of its $a + b$ rows has the curvature
        $\hat{y}(1 - \hat{y})$, so the variance of that score is

        <!-- chain: variance-of-a-group -->
        $$
        \begin{aligned}
        V &= \frac{1}{(a + b) \cdot \frac{a}{a + b} \cdot \frac{b}{a + b}}
        && \text{one over } nH \\
        &= \frac{a + b}{a \cdot b} && \text{cancel, and turn over} \\
        &= \frac{1}{a} + \frac{1}{b} && \text{split the fraction}
        \end{aligned}
        $$

        The other group adds $1/c + 1/d$. The smallest count dominates, so a million sound rows
        cannot make up for having only three failures. A count of zero is separation, and makes
        both the weight and its error infinite.
    """

    @staticmethod
    def solution(a: int, b: int, c: int, d: int) -> tuple[float, float]:
        weight = np.log(c / d) - np.log(a / b)
        return weight, np.sqrt(1 / a + 1 / b + 1 / c + 1 / d)

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [(2, 8, 6, 3), (40, 11, 5, 70), (3, 1000, 9, 1200)]

    mistakes = [
        Mistake(
            lambda a, b, c, d: FourCounts.solution(c, d, a, b),
            "The weight is the other group's log-odds minus the baseline's.",
        ),
        Mistake(
            lambda a, b, c, d: (np.log(c * b / (d * a)), 1 / a + 1 / b + 1 / c + 1 / d),
            "The second number is the variance. Take its square root.",
        ),
        Mistake(
            lambda a, b, c, d: (
                np.log(c * b / (d * a)),
                np.sqrt(1 / a + 1 / b) + np.sqrt(1 / c + 1 / d),
            ),
            "You added two standard errors. It is variances that add.",
        ),
        Mistake(
            lambda a, b, c, d: (np.log(c * b / (d * a)), np.sqrt(1 / c + 1 / d)),
            "The baseline's log-odds are an estimate too, and bring their own variance.",
        ),
        Mistake(
            lambda a, b, c, d: (c * b / (d * a), FourCounts.solution(a, b, c, d)[1]),
            "The first number is the odds ratio. The weight is its logarithm.",
        ),
    ]


def _gaps(x: Floats, y: Floats, resamples: Any) -> list[tuple[float, float]]:
    """For each resample, how far class 1 lies above class 0, and how far below."""
    groups = [(x[rows][y[rows] == 1], x[rows][y[rows] == 0]) for rows in resamples]
    return [
        (
            ones.min(initial=np.inf) - zeros.max(initial=-np.inf),
            zeros.min(initial=np.inf) - ones.max(initial=-np.inf),
        )
        for ones, zeros in groups
    ]


class NoFit(FunctionExercise):
    name = "resamples-with-no-fit"
    title = "Which resamples have no fit?"
    level, kind = "core", "implement"
    answer = "count_unfittable"
    prompt = """
        One feature `x` and its labels `y` both have shape `(n,)`. Each row of `resamples`, of shape
        `(m, n)`, lists the row numbers of one resample. Without fitting anything, write
        `count_unfittable(x, y, resamples)` to count those in which a bias and a weight have no
        single best value. Exercise 6.5 settles most resamples. What is new is that one may draw
        only one class, or only one value of `x`.
    """
    hint = """
        Put the boundary on the value that the classes share. What does a steeper curve do to the
        loss of the rows on the boundary, and to that of the rest?
    """
    explanation = """
        A fit exists only if each class has a row strictly above some row of the other. If the
        classes only touch, a curve that steepens about that value leaves the rows there alone and
        helps all the others, for ever. So a resample of the flights can keep a damaged flight at
        70°F and still be separated. With one class, it is the bias that runs away.
    """

    @staticmethod
    def solution(x: Floats, y: Floats, resamples: Any) -> int:
        count = 0
        for rows in resamples:
            ones, zeros = x[rows][y[rows] == 1], x[rows][y[rows] == 0]
            if len(ones) == 0 or len(zeros) == 0:
                count += 1
            elif ones.max() <= zeros.min() or zeros.max() <= ones.min():
                count += 1
        return count

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        tiny = np.array([1.0, 2, 2, 3]), np.array([1.0, 0, 1, 0])
        x, y = np.array([1.0, 2, 2, 3, 4, 4, 5]), np.array([0.0, 1, 0, 0, 1, 0, 0])
        return [
            (*tiny, np.array([[0, 0, 1, 3], [0, 1, 2, 3]])),
            (x, y, rng.integers(7, size=(80, 7))),
        ]

    mistakes = [
        Mistake(
            lambda *given: sum(max(gaps) > 0 for gaps in _gaps(*given)),
            "Classes that meet at a single value have no best fit either.",
        ),
        Mistake(
            lambda *given: sum(below >= 0 for _, below in _gaps(*given)),
            "You catch class 1 lying below class 0. It can also lie above.",
        ),
        Mistake(
            lambda *given: sum(above >= 0 for above, _ in _gaps(*given)),
            "You catch class 1 lying above class 0. It can also lie below.",
        ),
        Mistake(
            lambda *given: sum(0 <= max(gaps) < np.inf for gaps in _gaps(*given)),
            "A resample with only one class counts too: its bias has no best value.",
        ),
    ]


def _with(X: Floats, j: int, value: float) -> Floats:
    return np.where(np.arange(X.shape[1]) == j, value, X)


class AverageDifference(FunctionExercise):
    name = "average-risk-difference"
    title = "Say it in probabilities"
    level, kind = "core", "implement"
    answer = "risk_difference"
    forbids_changing_arguments = True
    prompt = """
        Few people think in odds. Column `j` of `X` (shape `(n, d)`, ones column included) is the
        indicator of a category with two levels. Write `risk_difference(w, X, j)`: how much higher
        is a row's predicted probability with that indicator at 1 than at 0, its other features
        staying as they are, on average over all the rows? Leave `X` unchanged.
    """
    hint = "Predict for the whole table twice. `X.copy()` gives you a table that you may alter."
    explanation = """
        One odds ratio is a large change in probability for a row near one half, and a small one
        for a row near 0 or 1. So we find the change for each row, and average last. Both
        predictions use the same rows, which keeps the adjustment for the other columns. Comparing
        the rows that have a 1 with those that have a 0 would let the confounders back in.
    """

    @staticmethod
    def solution(w: Floats, X: Floats, j: int) -> Any:
        on, off = X.copy(), X.copy()
        on[:, j], off[:, j] = 1, 0
        return np.mean(sigmoid(on @ w) - sigmoid(off @ w))

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        tiny = add_bias(np.array([[0.0, -2], [0, 0], [1, 3]]))
        X = _rows(rng, 12, 3)
        X[:, 2] = np.arange(12) % 3 == 0
        return [(np.array([0.0, 1, 1]), tiny, 1), (rng.normal(size=4), X, 2)]

    mistakes = [
        Mistake(
            lambda w, X, j: AverageDifference.solution(w, X.mean(axis=0, keepdims=True), j),
            "That is the change for an average row. The sigmoid bends, so average afterwards.",
        ),
        Mistake(
            lambda w, X, j: (
                sigmoid(X @ w)[X[:, j] == 1].mean() - sigmoid(X @ w)[X[:, j] == 0].mean()
            ),
            "Those two groups differ in their other columns too. Compare each row with itself.",
        ),
        Mistake(
            lambda w, X, j: np.mean(sigmoid(X @ w + w[j]) - sigmoid(X @ w)),
            "You added 1 to the indicator, so some rows now hold a 2. Set it to 1, and to 0.",
        ),
        Mistake(
            lambda w, X, j: np.mean(sigmoid(_with(X, j, 1) @ w) - sigmoid(X @ w)),
            "Some rows already have a 1. The second prediction needs a 0 in every row.",
        ),
    ]


def _ratio_ends(centre: float, variance: float) -> Floats:
    return np.exp(centre + _SIDES * np.sqrt(variance))


class CompareTwoRows(FunctionExercise):
    name = "interval-between-two-rows"
    title = "Compare any two examples"
    level, kind = "hard", "derive"
    answer = "compare"
    rtol = 1e-3
    prompt = """
        The summary compares Gentoos and Chinstraps with Adelies, but not with each other. Write
        `compare(w, V, first, second)`, which returns the lower and upper ends of the 95% interval
        for the odds of the example `first` divided by the odds of `second`. Both have shape `(d,)`
        and begin with a 1. `V` is the covariance matrix of `w`. Use 1.96.
    """
    hint = """
        The two scores come from the same weights, so their errors are not independent. Write their
        difference as one dot product with $w$.
    """
    explanation = r"""
        Let $u$ be the first row minus the second. The difference of the scores is $u^\top w$, which
        has the form of a score, so its variance is $u^\top V u$. For two levels $j$ and $k$ that is
        $V_{jj} + V_{kk} - 2V_{jk}$. Any luck in the baseline moves both weights together, and the
        covariance takes it out again. This is why two intervals can overlap although the
        difference between their weights is clear.
    """

    @staticmethod
    def solution(w: Floats, V: Floats, first: Floats, second: Floats) -> Floats:
        u = first - second
        reach = 1.96 * np.sqrt(u @ V @ u)
        return np.exp([u @ w - reach, u @ w + reach])

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        V = np.array([[0.1, -0.1, -0.1], [-0.1, 0.3, 0.1], [-0.1, 0.1, 0.2]])
        w, X = rng.normal(size=4) / 2, _rows(rng, 40, 3)
        return [
            (np.array([-1.0, 2, 0.5]), V, np.array([1.0, 1, 0]), np.array([1.0, 0, 1])),
            (w, np.linalg.inv(_summed_hessian(w, X)), X[0], X[1]),
        ]

    mistakes = [
        Mistake(
            lambda w, V, a, b: _ratio_ends((a - b) @ w, a @ V @ a + b @ V @ b),
            "Variances add only for independent errors, and these scores share their weights.",
        ),
        Mistake(
            lambda w, V, a, b: _ratio_ends((a - b) @ w, (a - b) ** 2 @ np.diag(V)),
            "You used only the diagonal of V. The weights' errors move together.",
        ),
        Mistake(
            lambda w, V, a, b: CompareTwoRows.solution(w, V, b, a),
            "The ratio is upside down. The odds of the first example go on top.",
        ),
        Mistake(
            lambda *given: np.log(CompareTwoRows.solution(*given)),
            "That is the interval for the difference of the scores. Turn it into an odds ratio.",
        ),
    ]


class PooledRatio(FunctionExercise):
    name = "odds-ratio-when-pooled"
    title = "A change without a confounder"
    level, kind = "hard", "derive"
    answer = "pooled_ratio"
    prompt = """
        Patients fall into groups. Untreated, their probabilities of recovery are `risks`, and the
        groups make up the fractions `shares` of all patients (both of shape `(k,)`). In every
        group a treatment multiplies the odds of recovery by `ratio`. It is given by the toss of a
        coin, so nothing is confounded. Write `pooled_ratio(risks, shares, ratio)`: the odds ratio
        that a huge study would find if its model left the groups out. Do you expect `ratio`?
    """
    hint = """
        Find each group's probability when treated. A model with one indicator sees only the
        overall share that recovers, among the treated and among the untreated.
    """
    explanation = """
        Take two equal groups at 0.1 and 0.5, and a ratio of 9. Treated, they are at 0.5 and 0.9.
        Overall, recovery goes from 0.3 to 0.7, an odds ratio of only 5.4. Probabilities average
        over groups, but odds do not, and the pooled ratio is nearer to 1.

        So adding a column that predicts the label tends to move the other weights away from zero,
        even when it is unrelated to their features. A weight that grows on adjusting is no proof of
        confounding, and odds ratios from models with different columns are not directly comparable.
    """

    @staticmethod
    def solution(risks: Floats, shares: Floats, ratio: float) -> Any:
        treated = shares @ sigmoid(logit(risks) + np.log(ratio))
        untreated = shares @ risks
        return np.exp(logit(treated) - logit(untreated))

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (np.array([0.2, 0.5]), np.array([0.5, 0.5]), 4.0),
            (rng.uniform(0.05, 0.95, 3), np.array([0.6, 0.3, 0.1]), 0.25),
        ]

    mistakes = [
        Mistake(
            lambda risks, shares, ratio: ratio,
            "That is what averaging odds or log-odds gives. Pooling averages probabilities.",
        ),
        Mistake(
            lambda p, shares, ratio: PooledRatio.solution(p, np.ones(len(p)) / len(p), ratio),
            "The groups differ in size. Count each by its share.",
        ),
        Mistake(
            lambda p, shares, ratio: shares @ sigmoid(logit(p) + np.log(ratio)) / (shares @ p),
            "That is the ratio of the two overall probabilities. Turn each into odds first.",
        ),
    ]

    @staticmethod
    def facts() -> None:
        risks, shares = np.array([0.1, 0.5]), np.array([0.5, 0.5])
        treated = sigmoid(logit(risks) + np.log(9))
        assert np.allclose([*treated, risks.mean(), treated.mean()], [0.5, 0.9, 0.3, 0.7])
        assert round(PooledRatio.solution(risks, shares, 9), 1) == 5.4
