"""Exercises for chapter 4, cross-entropy and its gradient."""

from collections.abc import Callable
from typing import Any

import numpy as np

from logitlab import add_bias, bce_gradient, bce_loss, logit, sigmoid
from logitlab.exercises.exercise import Case, FunctionExercise, Mistake, NumberExercise
from logitlab.exercises.tables import random_table
from logitlab.functions import Floats


def _tiny() -> tuple[Floats, Floats]:
    return add_bias(np.array([-1.0, 0.0, 2.0])), np.array([1.0, 0.0, 1.0])


class LossByHand(NumberExercise):
    name = "cross-entropy-by-hand"
    title = "Better than knowing nothing?"
    level, kind = "warm-up", "predict"
    answer = "mean_loss"
    atol = 0.006
    prompt = r"""
        Three examples have the labels 1, 0 and 0, and a model gives them $\hat{y} = 0.5$, $0.75$
        and $0.2$. Guess whether it beats a model that always says $0.5$. Then work out its mean
        cross-entropy $L$, to two decimal places.
    """
    hint = "First write down the probability that the model gave to each true label."
    explanation = r"""
        The true labels were given $0.5$, $0.25$ and $0.8$, so the likelihood is $0.1$ and
        $L = -\log(0.1)/3$, about 0.77. That is worse than the 0.693 of knowing nothing. The good
        third prediction saves 0.47 against a guess of one half, but the bad second one loses
        0.69. Leaning the wrong way costs more than leaning the right way earns.
    """

    @staticmethod
    def solution() -> float:
        likelihood = 0.5 * (1 - 0.75) * (1 - 0.2)
        return -np.log(likelihood) / 3

    mistakes = [
        Mistake(2.303, "That is the sum of the three losses. L is their mean."),
        Mistake(-0.768, "The log of a probability is negative, and the loss is minus that."),
        Mistake(0.863, "When the label is 0, the probability given to the truth is 1 − ŷ, not ŷ."),
        Mistake(0.333, "You used logarithms to base 10. Ours are natural: ln on a calculator."),
        Mistake(0.1, "That is the likelihood. Take minus its logarithm, and divide by n."),
    ]

    @staticmethod
    def facts() -> None:
        assert 1 - 0.75 == 0.25 and round(LossByHand.solution(), 2) == 0.77
        assert list(np.log([0.8 / 0.5, 0.5 / 0.25]).round(2)) == [0.47, 0.69]


def _of_truth(y_hat: Floats, y: Floats) -> Floats:
    return np.where(y == 1, y_hat, 1 - y_hat)


class TypicalProbability(FunctionExercise):
    name = "typical-probability"
    title = "A likelihood that you can read"
    level, kind = "warm-up", "implement"
    answer = "typical_probability"
    prompt = """
        A likelihood shrinks with every example, so it is hard to tell a good one from a bad one.
        Write `typical_probability(y_hat, y)`, which returns the one probability that, given to
        every true label, would make the same likelihood. Both arrays have shape `(n,)`, and no
        prediction is exactly 0 or 1. It must work for thousands of examples.
    """
    hint = "You want the $q$ for which $q^n$ is the likelihood. Take the logarithm of both sides."
    explanation = r"""
        The answer is the $n$th root of the likelihood, but a long product rounds to zero before we
        can take its root. In logarithms, $\log q$ is the mean of the $\log p_i$, which is $-L$. So
        $q = e^{-L}$, and any cross-entropy can be read as a probability: a loss of 0.693 is as
        good as giving the truth one chance in two every time.
    """

    @staticmethod
    def solution(y_hat: Floats, y: Floats) -> float:
        p = np.where(y == 1, y_hat, 1 - y_hat)
        return np.exp(np.mean(np.log(p)))

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (np.array([0.9, 0.7, 0.2]), np.array([1.0, 0.0, 0.0])),
            *((rng.uniform(0.05, 0.95, n), random_table(rng, n, 1)[1]) for n in (8, 5000)),
        ]

    mistakes = [
        Mistake(
            lambda y_hat, y: np.prod(_of_truth(y_hat, y)) ** (1 / len(y)),
            "Right on paper, but a long product rounds to 0. Work with logarithms.",
        ),
        Mistake(
            lambda y_hat, y: np.mean(_of_truth(y_hat, y)),
            "That mean keeps the sum of the probabilities the same. You need to keep the product.",
        ),
        Mistake(
            lambda y_hat, y: np.exp(np.mean(np.log(y_hat))),
            "You ignored the labels. Where y is 0, the truth was given 1 − ŷ.",
        ),
        Mistake(
            lambda y_hat, y: 1 / TypicalProbability.solution(y_hat, y),
            "A probability cannot exceed 1. The loss is minus a logarithm, so undo the minus too.",
        ),
        Mistake(
            lambda y_hat, y: np.prod(_of_truth(y_hat, y)),
            "That is the likelihood itself. Which number, to the power n, would give it?",
        ),
    ]


def _history(
    X: Floats,
    y: Floats,
    lr: float,
    epochs: int,
    loss: Callable[[Floats, Floats, Floats], Any] = bce_loss,
) -> list[float]:
    path = [np.zeros(X.shape[1])]
    for _ in range(epochs):
        path.append(path[-1] - lr * bce_gradient(path[-1], X, y))
    return [loss(w, X, y) for w in path]


def _naive_losses(z: Floats, y: Floats) -> Floats:
    return -y * np.log(sigmoid(z)) - (1 - y) * np.log(1 - sigmoid(z))


class LossHistory(FunctionExercise):
    name = "cross-entropy-history"
    title = "Train and watch, from memory"
    level, kind = "core", "implement"
    answer = "loss_history"
    prompt = """
        Using only NumPy and `sigmoid`, and without looking back, write
        `loss_history(X, y, lr, epochs)`. `X` has shape `(n, d)` and already includes the ones
        column, and `y` has shape `(n,)`. Descend on the mean cross-entropy from zero weights, and
        return `epochs + 1` losses: the one at the start, and the one after each update. They
        must stay correct even when `lr` is far too large.
    """
    hint = """
        Each pass needs the scores once. The loss comes straight from them, and the gradient from
        their sigmoids.
    """
    explanation = r"""
        This list is the first thing to look at when training goes wrong. It must begin at
        $\log 2$, or the loss has a bug. With a small rate it must fall, or the gradient has one.
        With too large a rate the scores become huge, and a loss computed from $\hat{y}$ would turn
        to `nan` in just the run that we most need to see.
    """

    @staticmethod
    def solution(X: Floats, y: Floats, lr: float, epochs: int) -> list[Any]:
        w, losses = np.zeros(X.shape[1]), []
        for _ in range(epochs + 1):
            z = X @ w
            losses.append(np.mean(np.logaddexp(0, z) - y * z))
            w = w - lr * X.T @ (sigmoid(z) - y) / len(y)
        return losses

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        raw = add_bias(np.array([50.0, 60.0, 70.0, 80.0, 90.0]))
        return [
            (*_tiny(), 1.0, 2),
            (*random_table(rng, 10, 3), 0.5, 6),
            (raw, np.array([1.0, 0.0, 1.0, 0.0, 0.0]), 1.0, 3),
        ]

    mistakes = [
        Mistake(
            lambda X, y, lr, epochs: _history(X, y, lr * len(y), epochs),
            "Your steps are n times too long. Divide the gradient by the number of examples.",
        ),
        Mistake(
            lambda X, y, lr, epochs: _history(X, y, -lr, epochs),
            "You are climbing. The gradient uses ŷ − y, and the update subtracts it.",
        ),
        Mistake(
            lambda *given: _history(*given)[:-1],
            "The last loss is missing: the one after the final update.",
        ),
        Mistake(
            lambda *given: _history(*given)[1:],
            "The first loss is missing: the one at zero weights, before any update.",
        ),
        Mistake(
            lambda X, y, lr, epochs: _history(
                X, y, lr, epochs, lambda w, X, y: np.mean(_naive_losses(X @ w, y))
            ),
            "With huge scores ŷ rounds to 0 or 1, and you take log(0). Use the scores instead.",
        ),
        Mistake(
            lambda X, y, lr, epochs: _history(
                X, y, lr, epochs, lambda w, X, y: np.mean(np.log(1 + np.exp(X @ w)) - y * (X @ w))
            ),
            "The formula is right, but np.exp overflows on a huge score. np.logaddexp does not.",
        ),
    ]


class GroupedRows(FunctionExercise):
    name = "bce-grouped-rows"
    title = "Several flights to a row"
    level, kind = "core", "find the bug"
    answer = "grouped_gradient"
    prompt = """
        Flights at the same temperature can share a row. Row $i$ of `X` (shape `(k, d)`, ones column
        included) stands for `flights[i]` flights, of which `damaged[i]` had damage. Both counts
        have shape `(k,)`. This function should return the same gradient of the mean cross-entropy
        as if every flight had a row to itself. It does when all the groups are the same size, and
        not otherwise. Mend it, without listing the flights one by one.
    """
    hint = r"""
        A row stands for three flights, two of them damaged, and all three get the same $\hat{y}$.
        Add up their three residuals. And what is $n$?
    """
    explanation = r"""
        A group of $m$ flights, $c$ of them damaged, has $m$ equal predictions and labels that add
        up to $c$. Its residuals therefore add up to $m\hat{y} - c$, and all of them multiply the
        same row of $X$. The mean is over flights, so $n$ is the total of the counts.

        The faulty version used each group's mean residual, which gives a lone flight as much pull
        as a hundred. A proportion says where a group pulls the curve, but only the count says how
        hard.
    """

    @staticmethod
    def starter(w: Floats, X: Floats, flights: Floats, damaged: Floats) -> Floats:
        residuals = sigmoid(X @ w) - damaged / flights
        return X.T @ residuals / len(X)

    @staticmethod
    def solution(w: Floats, X: Floats, flights: Floats, damaged: Floats) -> Floats:
        residuals = flights * sigmoid(X @ w) - damaged
        return X.T @ residuals / flights.sum()

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        flights, damaged = np.array([5.0, 1, 2, 8, 3, 1]), np.array([1.0, 1, 0, 2, 3, 0])
        return [
            (np.array([0.0, 1.0]), _tiny()[0], np.array([3.0, 1, 4]), np.array([2.0, 0, 1])),
            (rng.normal(size=4), random_table(rng, 6, 3)[0], flights, damaged),
        ]

    mistakes = [
        Mistake(starter, "Every row pulls equally hard, however many flights it stands for."),
        Mistake(
            lambda w, X, m, c: X.T @ (m * sigmoid(X @ w) - c) / len(X),
            "The sum is right, but you divide by the rows. How many flights are there?",
        ),
        Mistake(
            lambda w, X, m, c: X.T @ (sigmoid(X @ w) - c / m) / m.sum(),
            "You divide by the right n, but each group still adds only one residual to the sum.",
        ),
        Mistake(
            lambda w, X, m, c: X.T @ (sigmoid(X @ w) - c) / m.sum(),
            "You count the labels of a whole group, but the prediction of only one of its flights.",
        ),
        Mistake(
            lambda w, X, m, c: X.T @ (m * sigmoid(X @ w) - c),
            "That is the gradient of the summed loss. Divide by the number of flights.",
        ),
    ]

    @staticmethod
    def facts() -> None:
        w, X = np.array([0.3, -1.0]), _tiny()[0]
        grouped = GroupedRows.solution(w, X, np.array([3.0, 1, 2]), np.array([2.0, 0, 1]))
        y = np.array([1.0, 1, 0, 0, 1, 0])
        assert np.allclose(grouped, bce_gradient(w, X[[0, 0, 0, 1, 2, 2]], y))
        equal = w, X, np.full(3, 2.0), np.array([2.0, 0, 1])
        assert np.allclose(GroupedRows.starter(*equal), GroupedRows.solution(*equal))


def _constant_loss(y: Floats) -> float:
    return float(np.mean(_naive_losses(logit(np.full(len(y), y.mean())), y)))


class BiasAlone(FunctionExercise):
    name = "best-bias-alone"
    title = "The loss to beat"
    level, kind = "core", "derive"
    answer = "bias_alone"
    prompt = """
        With no features, every example gets the same score $w_0$, and for once there is a closed
        form. Set the gradient to zero and solve for $w_0$. Write `bias_alone(y)`, which returns
        the best bias and the mean cross-entropy there, in that order, without any descent. `y` is
        a flat array of labels that holds both classes.
    """
    hint = r"""
        $X$ is only the ones column, so the gradient is the mean residual. Which $\hat{y}$ makes
        that zero, and which score gives that $\hat{y}$?
    """
    explanation = r"""
        Call the fraction of labels that are 1 $\bar{y}$. The gradient is $\hat{y} - \bar{y}$, so
        the best prediction is that fraction and the best bias is its log-odds. A share $\bar{y}$
        of the examples then pays $-\log \bar{y}$, and the rest pay $-\log(1 - \bar{y})$.

        This is the loss that features have to beat, and with unequal classes it is below $\log 2$.
        If one label in ten is a 1, a model can reach 0.325 without looking at any feature.
    """

    @staticmethod
    def solution(y: Floats) -> tuple[float, float]:
        share = np.mean(y)
        bias = np.log(share / (1 - share))
        loss = -share * np.log(share) - (1 - share) * np.log(1 - share)
        return bias, loss

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [(np.array([0.0, 1.0, 0.0, 0.0]),), (1 - random_table(rng, 20, 1)[1],)]

    mistakes = [
        Mistake(
            lambda y: (y.mean(), _constant_loss(y)),
            "Your first number is the best probability. The bias is the score that gives it.",
        ),
        Mistake(
            lambda y: (y.mean(), np.mean(_naive_losses(np.full(len(y), y.mean()), y))),
            "The share of 1s is the best ŷ, but you used it as the score. Which score gives it?",
        ),
        Mistake(
            lambda y: (-logit(y.mean()), _constant_loss(y)),
            "Your odds are upside down. When most labels are 0, the bias should be negative.",
        ),
        Mistake(
            lambda y: (logit(y.mean()), len(y) * _constant_loss(y)),
            "The bias is right, but you summed the losses. L is their mean.",
        ),
        Mistake(
            lambda y: (logit(y.mean()), -y.mean() * np.log(y.mean())),
            "The bias is right, but the examples with label 0 have to pay as well.",
        ),
    ]

    @staticmethod
    def facts() -> None:
        y, ones = np.eye(10)[0], np.ones((10, 1))
        bias, loss = BiasAlone.solution(y)
        assert np.allclose(bce_gradient(np.array([bias]), ones, y), 0)
        assert round(loss, 3) == round(bce_loss(np.array([bias]), ones, y), 3) == 0.325


class FlightsAddUp(NumberExercise):
    name = "fitted-risks-add-up"
    title = "What a zero gradient promises"
    level, kind = "core", "predict"
    answer = "mean_risk"
    atol = 0.006
    prompt = """
        Of the 23 flights, 7 had damage. Suppose that the fitted model's probabilities for those 7
        average 0.54. What must its probabilities for the other 16 average? Give two decimal
        places. You need neither the weights nor the temperatures.
    """
    hint = r"Write out the entry of $X^\top(\hat{y} - y) = 0$ that belongs to the ones column."
    explanation = r"""
        The ones column says that the residuals add up to zero, so the 23 probabilities add up to
        the number of damaged flights, 7. Those flights account for $7 \times 0.54 = 3.78$. That
        leaves 3.22 to share among 16, or about 0.20 each.

        Any logistic regression with a bias, at its minimum, expects exactly as many 1s as it was
        shown. If yours does not, it has not finished training.
    """

    @staticmethod
    def solution() -> float:
        return (7 - 7 * 0.54) / 16

    mistakes = [
        Mistake(0.46, "The two groups' pulls cancel in total, but the groups differ in size."),
        Mistake(7 / 23, "That is the average over all 23 flights. The undamaged ones get less."),
        Mistake(3.22, "That is their total. The question asks for their average."),
        Mistake(3.22 / 23, "You shared the remainder among 23 flights. Only 16 are left."),
    ]

    @staticmethod
    def facts() -> None:
        from logitlab.datasets import load_challenger

        temperature, y = load_challenger()
        w = RawWeights.solution(temperature[:, None], y, 1.0, 1000)
        risk = sigmoid(add_bias(temperature) @ w)
        assert np.isclose(risk.sum(), 7) and (y == 0).sum() == 16
        assert [risk[y == label].mean().round(2) for label in (1, 0)] == [0.54, 0.20]
        assert np.allclose([7 * 0.54, 7 - 3.78], [3.78, 3.22])


class SignedLabels(FunctionExercise):
    name = "signed-labels-gradient"
    title = "Labels of −1 and +1"
    level, kind = "core", "derive"
    answer = "signed_gradient"
    prompt = r"""
        Many books use labels $s$ that are $-1$ or $+1$, and write the loss of one example as
        $\ell = -\log \sigma(sz)$. Differentiate this, and write `signed_gradient(w, X, s)` to
        return the gradient of its mean, with shape `(d,)`. `X` has shape `(n, d)` and includes the
        ones column, and `s` has shape `(n,)`. Is this a different model from ours?
    """
    hint = r"""
        From the outside in there are three links to $z$: the logarithm, the sigmoid and the
        product $sz$. Once you have a slope for each example, $X^\top$ does the rest.
    """
    explanation = r"""
        Write $p = \sigma(sz)$. The same cancellation happens as in the chapter:

        <!-- chain: signed-slope -->
        $$
        \begin{aligned}
        \frac{\partial \ell}{\partial z} &= -\frac{1}{p} \cdot \frac{\partial p}{\partial z}
        && \text{the slope of the log} \\
        &= -\frac{1}{p} \cdot p \cdot (1 - p) \cdot s && \text{the sigmoid, then } sz \\
        &= -s \cdot (1 - p) && \text{cancel } p \\
        &= -s \cdot \sigma(-s z) && \text{the sigmoid's symmetry}
        \end{aligned}
        $$

        For $s = +1$ this is $\hat{y} - 1$, and for $s = -1$ it is $\hat{y}$. Both are our residual,
        so only the notation has changed: $\sigma(sz)$ is the probability given to the truth.
    """

    @staticmethod
    def solution(w: Floats, X: Floats, s: Floats) -> Floats:
        slopes = -s * sigmoid(-s * (X @ w))
        return X.T @ slopes / len(s)

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        data = [(np.array([0.0, 1.0]), *_tiny()), (rng.normal(size=4), *random_table(rng, 10, 3))]
        return [(w, X, 2 * y - 1) for w, X, y in data]

    mistakes = [
        Mistake(
            lambda w, X, s: X.T @ (sigmoid(X @ w) - s) / len(s),
            "The residual ŷ − y needs labels of 0 and 1. With −1 it can never come near zero.",
        ),
        Mistake(
            lambda w, X, s: -X.T @ sigmoid(-s * (X @ w)) / len(s),
            "The innermost link is missing: the slope of sz with respect to z is s.",
        ),
        Mistake(
            lambda w, X, s: -X.T @ (s * sigmoid(s * (X @ w))) / len(s),
            "Your best-fitted examples pull hardest. After cancelling, 1 − σ(sz) is what remains.",
        ),
        Mistake(
            lambda w, X, s: -SignedLabels.solution(w, X, s),
            "The sign is wrong. Did you keep the minus in front of the logarithm?",
        ),
        Mistake(
            lambda w, X, s: len(s) * SignedLabels.solution(w, X, s),
            "That is the gradient of the sum. Divide by the number of examples.",
        ),
    ]


def _fit_standardised(features: Floats, y: Floats, lr: float, epochs: int) -> Floats:
    X = add_bias((features - features.mean(axis=0)) / features.std(axis=0))
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        w = w - lr * bce_gradient(w, X, y)
    return w


def _converted(features: Floats, y: Floats, lr: float, epochs: int, shift: Floats) -> Floats:
    w = _fit_standardised(features, y, lr, epochs)
    return np.r_[w[0] - w[1:] @ shift, w[1:] / features.std(axis=0)]


def _one_scale_for_all(features: Floats, y: Floats, lr: float, epochs: int) -> Floats:
    mean, spread = features.mean(), features.std()
    X, w = add_bias((features - mean) / spread), np.zeros(features.shape[1] + 1)
    for _ in range(epochs):
        w = w - lr * bce_gradient(w, X, y)
    return np.r_[w[0] - w[1:].sum() * mean / spread, w[1:] / spread]


class RawWeights(FunctionExercise):
    name = "weights-in-raw-units"
    title = "Standardise, fit and convert back"
    level, kind = "core", "implement"
    answer = "fit_in_raw_units"
    prompt = """
        Write `fit_in_raw_units(features, y, lr, epochs)`. `features` has shape `(n, k)`, with no
        ones column. Standardise each column, and make `epochs` updates on the mean cross-entropy
        from zero weights. Return `k + 1` weights, bias first, that give the same scores from the
        *raw* features. `features.mean(axis=0)` and `features.std(axis=0)` give one number for
        each column, and NumPy applies such a row of numbers to every row of `features`.
    """
    hint = """
        Repeat the chapter's conversion for a score with two features. Each one leaves a constant
        behind, and all the constants end up in the bias.
    """
    explanation = r"""
        Each feature's term splits as the temperature's did, with its own $m_j$ and $s_j$:

        <!-- chain: unstandardise-each -->
        $$
        \begin{aligned}
        w_j \cdot \frac{x_j - m_j}{s_j} &= \frac{w_j}{s_j} \cdot (x_j - m_j)
        && \text{move the divisor} \\
        &= \frac{w_j}{s_j} \cdot x_j - \frac{w_j}{s_j} \cdot m_j && \text{expand}
        \end{aligned}
        $$

        So the raw weight is $w_j/s_j$, and the bias loses that raw weight times $m_j$, once for
        every feature. Whoever uses these weights need never know that we standardised, and so
        cannot forget to do it.
    """

    @staticmethod
    def solution(features: Floats, y: Floats, lr: float, epochs: int) -> Floats:
        mean, spread = features.mean(axis=0), features.std(axis=0)
        X = add_bias((features - mean) / spread)
        w = np.zeros(X.shape[1])
        for _ in range(epochs):
            w = w - lr * X.T @ (sigmoid(X @ w) - y) / len(y)
        raw = w[1:] / spread
        return np.append(w[0] - raw @ mean, raw)

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        small = np.array([[50.0, 1.0], [50.0, 5.0], [70.0, 1.0], [70.0, 5.0]])
        large = rng.normal([70, -3, 0.5], [8, 2, 0.1], size=(14, 3))
        return [
            (small, np.array([1.0, 0.0, 0.0, 0.0]), 1.0, 1),
            (large, random_table(rng, 14, 1)[1], 0.5, 20),
        ]

    mistakes = [
        Mistake(_fit_standardised, "These weights expect standardised features. Convert them."),
        Mistake(
            lambda F, y, lr, epochs: _converted(F, y, lr, epochs, np.zeros(F.shape[1])),
            "Only the bias is wrong. Subtracting the means shifted every score, so it must change.",
        ),
        Mistake(
            lambda F, y, lr, epochs: _converted(F, y, lr, epochs, F.mean(axis=0)),
            "Only the bias is wrong. Each mean is multiplied by the raw weight, w / s, not by w.",
        ),
        Mistake(
            _one_scale_for_all,
            "You used one mean and spread for the whole table. Use axis=0 to get one per column.",
        ),
        Mistake(
            lambda F, y, lr, epochs: RawWeights.solution(F, y, lr * len(y), epochs),
            "Your steps are n times too long. Divide the gradient by the number of examples.",
        ),
    ]


class TinyLosses(FunctionExercise):
    name = "vanishing-losses"
    title = "The loss that rounds to nothing"
    level, kind = "hard", "find the bug"
    answer = "example_losses"
    atol = 1e-300
    prompt = """
        This returns each example's cross-entropy, from scores `z` and labels `y` (0 or 1), both of
        shape `(n,)`. A score of −40 with label 0 is just as good as a score of 40 with label 1, yet
        it gives the first a tiny positive loss and the second exactly 0. The formula is right on
        paper. Rewrite it so that even tiny losses keep their digits, and huge ones stay finite.
    """
    hint = r"""
        Which two nearly equal numbers are subtracted? Write the loss for $y = 1$ alone, as
        $-\log \sigma(z)$, and look for a form of it with no subtraction.
        The symmetry that mended Exercise 2.8 serves again here.
    """
    explanation = r"""
        At $z = 40$ the first term is 40 plus about $4 \times 10^{-18}$. A float holds some 16
        digits, so that is stored as 40, and the subtraction leaves nothing. For $y = 1$ we can
        subtract on paper instead:

        <!-- chain: subtract-on-paper -->
        $$
        \begin{aligned}
        \log(1 + e^{z}) - z &= \log(1 + e^{z}) - \log(e^{z}) && \text{write } z \text{ as a log} \\
        &= \log\left(\frac{1 + e^{z}}{e^{z}}\right) && \text{a difference of logs} \\
        &= \log(1 + e^{-z}) && \text{divide through}
        \end{aligned}
        $$

        So both labels pay the same function of the score, with its sign flipped when $y = 1$. The
        chapter's version is good enough for watching a mean, where so small an error is lost among
        the other terms. This one matters when every loss is tiny, as it is on separated classes.
    """

    @staticmethod
    def starter(z: Floats, y: Floats) -> Floats:
        return np.logaddexp(0, z) - y * z

    @staticmethod
    def solution(z: Floats, y: Floats) -> Floats:
        return np.logaddexp(0, np.where(y == 1, -z, z))

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (np.array([-40.0, 40.0, 2.0]), np.array([0.0, 1.0, 0.0])),
            (3 * rng.normal(size=7), random_table(rng, 7, 1)[1]),
            (np.array([900.0, -900.0, 100.0]), np.array([0.0, 1.0, 1.0])),
        ]

    mistakes = [
        Mistake(starter, "Subtracting two nearly equal numbers wipes out their tiny difference."),
        Mistake(
            lambda z, y: np.maximum(z, 0) - y * z + np.log(1 + np.exp(-abs(z))),
            "Right on paper, but 1 plus a tiny number rounds to 1. np.logaddexp avoids that sum.",
        ),
        Mistake(
            lambda z, y: np.log1p(np.exp((1 - 2 * y) * z)),
            "The tiny losses are right, but np.exp overflows on a confident mistake.",
        ),
        Mistake(
            lambda z, y: np.logaddexp(0, (2 * y - 1) * z),
            "Right answers are paying for wrong ones. Flip the score's sign for the other label.",
        ),
        Mistake(_naive_losses, "Going through ŷ rounds even more away. Stay with the scores."),
    ]

    @staticmethod
    def facts() -> None:
        assert round(np.logaddexp(0, -40) * 1e18) == 4 and np.logaddexp(0, 40) == 40
        assert round(-np.log10(np.finfo(float).eps)) == 16


def _squash(z: Floats) -> Floats:
    return (1 + z / np.sqrt(1 + z**2)) / 2


class AnotherSquash(FunctionExercise):
    name = "another-squash"
    title = "Does it cancel for any S-shaped curve?"
    level, kind = "hard", "derive"
    answer = "squashed_slope"
    prompt = r"""
        Keep the cross-entropy, but swap the sigmoid for another curve that rises from 0 to 1:
        $\hat{y} = (1 + z/r)/2$, where $r = \sqrt{1 + z^2}$. Derive $\partial \ell / \partial z$,
        and write `squashed_slope(z, y)` to return it for each example. Both arrays have shape
        `(n,)`. How hard does a confident mistake pull now?
    """
    hint = r"""
        The first link is the chapter's, with the new $\hat{y}$. For the second, use the quotient
        rule on $z/r$, with $dr/dz = z/r$, and simplify with $r^2 - z^2 = 1$.
    """
    explanation = r"""
        Only $z/r$ changes with the score, and it is halved. So the second link is

        <!-- chain: squash-link -->
        $$
        \begin{aligned}
        \frac{\partial \hat{y}}{\partial z} &= \frac{1 \cdot r - z \cdot \frac{z}{r}}{2 r^2}
        && \text{the quotient rule} \\
        &= \frac{r^2 - z^2}{2 r^3} && \text{multiply top and bottom by } r \\
        &= \frac{1}{2 r^3} && \text{since } r^2 = 1 + z^2
        \end{aligned}
        $$

        The denominator of the first link is $\hat{y}(1 - \hat{y})$. It multiplies out to
        $(1 - z^2/r^2)/4$, which is $1/(4r^2)$, so the two no longer match:

        <!-- chain: squashed-slope -->
        $$
        \begin{aligned}
        \frac{\partial \ell}{\partial z}
        &= \frac{\hat{y} - y}{\hat{y} \cdot (1 - \hat{y})} \cdot \frac{1}{2 r^3}
        && \text{the two links} \\
        &= (\hat{y} - y) \cdot 4 r^2 \cdot \frac{1}{2 r^3} && \text{put in the denominator} \\
        &= \frac{2}{r} \cdot (\hat{y} - y) && \text{cancel } 2 r^2
        \end{aligned}
        $$

        A factor of $2/r$ survives, and it fades as the score grows. With $y = 1$ and $z = -100$
        the slope is only $-0.02$, where the sigmoid would give almost $-1$. The bare residual
        comes from pairing the cross-entropy with the sigmoid, and neither gives it alone.
    """

    @staticmethod
    def solution(z: Floats, y: Floats) -> Floats:
        r = np.sqrt(1 + z**2)
        y_hat = (1 + z / r) / 2
        return 2 * (y_hat - y) / r

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (np.array([0.0, 0.75, -0.75]), np.array([1.0, 0.0, 1.0])),
            (5 * rng.normal(size=8), random_table(rng, 8, 1)[1]),
        ]

    mistakes = [
        Mistake(
            lambda z, y: _squash(z) - y,
            "The bare residual needs a curve whose slope is ŷ(1 − ŷ). Find this curve's slope.",
        ),
        Mistake(
            lambda z, y: (_squash(z) - y) / (2 * (1 + z**2) ** 1.5),
            "The first link has lost its denominator, ŷ(1 − ŷ).",
        ),
        Mistake(
            lambda z, y: 2 * AnotherSquash.solution(z, y),
            "This is twice too large. The half in ŷ belongs in its slope as well.",
        ),
        Mistake(
            lambda z, y: 2 * (_squash(z) - y) * np.sqrt(1 + z**2),
            "You treated r as a constant, but it changes with z. Use the quotient rule.",
        ),
        Mistake(
            lambda z, y: -AnotherSquash.solution(z, y),
            "The sign is wrong. When y is 1, raising the score must lower the loss.",
        ),
    ]

    @staticmethod
    def facts() -> None:
        assert AnotherSquash.solution(np.array(-100.0), np.array(1.0)).round(2) == -0.02
