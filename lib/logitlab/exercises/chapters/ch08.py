"""Exercises for chapter 8, judging a classifier."""

from typing import Any

import numpy as np

from logitlab import logit, sigmoid
from logitlab.exercises.exercise import Case, FunctionExercise, Mistake, NumberExercise
from logitlab.functions import Floats


def _predictions(rng: np.random.Generator, n: int) -> tuple[Floats, Any]:
    """Probabilities, and labels of which about a quarter are 1."""
    y_hat = rng.random(n) ** 3
    return y_hat, (rng.random(n) < y_hat).astype(int)


class Screening(NumberExercise):
    name = "precision-when-rare"
    title = "The same rule, a rarer disease"
    level, kind = "warm-up", "predict"
    answer = "precision"
    atol = 0.005
    prompt = """
        A rule refers 90% of the cancers and 5% of the healthy people. It is used to screen a town
        in which 1% of the people have cancer. Guess what share of those referred have it. Then work
        out this precision, as a fraction of 1, to two decimal places.
    """
    hint = "Imagine 10,000 people, and fill in the confusion matrix one row at a time."
    explanation = """
        Of 10,000 people, 100 have cancer and 90 of those are referred. So are 495 of the 9,900
        others. The precision is 90 out of 585, about 0.15: most alarms are false, because a small
        share of a large class outnumbers a large share of a small one. The rule's point on the ROC
        curve shows none of this. Nor does its accuracy of 95%, which passing everyone would beat.
    """

    @staticmethod
    def solution() -> float:
        caught, alarms = 0.01 * 0.9, 0.99 * 0.05
        return caught / (caught + alarms)

    mistakes = [
        Mistake(0.9, "That is the share of cancers referred. We want the share of referrals."),
        Mistake(0.9 / 0.95, "That treats the classes as equally common. Only 1% have cancer."),
        Mistake(90 / 495, "You divided by the false alarms. The referrals include the cancers."),
        Mistake(495 / 585, "That is the share of the referrals that are false alarms."),
    ]

    @staticmethod
    def facts() -> None:
        assert 10_000 - 100 == 9_900 and 9_900 * 0.05 == 495 and 90 + 495 == 585
        assert round(Screening.solution(), 2) == 0.15
        assert round((90 + 9_900 - 495) / 10_000, 2) == 0.95


def _shares(referred: Any, y: Any, empty: float = 0.0) -> tuple[float, float]:
    caught = np.sum(referred & (y == 1))
    return caught / referred.sum() if referred.any() else empty, caught / y.sum()


class PrecisionAndRecall(FunctionExercise):
    name = "precision-and-recall"
    title = "Down a column, along a row"
    level, kind = "warm-up", "implement"
    answer = "precision_recall"
    prompt = """
        Write `precision_recall(y_hat, y, t)`, which returns the precision and then the recall of
        referring every example whose probability is at least `t`. Both arrays have shape `(n,)`,
        and the labels include both classes. If nothing is referred, give a precision of 0. Which of
        the two could you make perfect without any model?
    """
    hint = "Both have the cancers that were caught on top. They differ in what is underneath."
    explanation = """
        Precision divides the cancers caught by the referrals, and recall divides them by the
        cancers. Referring everyone gives a perfect recall, and referring only the surest case
        usually gives a perfect precision, so neither means much alone. Neither uses the count of
        rightly passed examples. That is why they suit a rare class, where that count is so large
        that it swamps the accuracy.
    """

    @staticmethod
    def solution(y_hat: Floats, y: Floats, t: float) -> tuple[float, float]:
        referred = y_hat >= t
        caught = np.sum(referred & (y == 1))
        return caught / max(referred.sum(), 1), caught / np.sum(y == 1)

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        y_hat, y = np.array([0.9, 0.6, 0.5, 0.4, 0.1]), np.array([1, 0, 0, 1, 0])
        return [(y_hat, y, 0.45), (y_hat, y, 0.4), (y_hat, y, 0.95), (*_predictions(rng, 60), 0.2)]

    mistakes = [
        Mistake(
            lambda y_hat, y, t: _shares(y_hat >= t, y)[::-1],
            "The two are swapped. Precision is a share of the referrals, and comes first.",
        ),
        Mistake(
            lambda y_hat, y, t: _shares(y_hat > t, y),
            "A probability exactly at the threshold is referred too.",
        ),
        Mistake(
            lambda y_hat, y, t: _shares(y_hat >= t, y, np.nan),
            "With no referrals you divide 0 by 0. Give a precision of 0 there.",
        ),
        Mistake(
            lambda y_hat, y, t: (np.mean((y_hat >= t) == y), _shares(y_hat >= t, y)[1]),
            "Your first number is the accuracy. Precision looks only at the referrals.",
        ),
    ]


def _deal(y: Any, k: int, how: str) -> Any:
    fold = np.zeros(len(y), dtype=int)
    for label in (0, 1):
        place = np.arange(np.sum(y == label))
        start = np.sum(y == 0) * label
        fold[y == label] = place * k // len(place) if how == "blocks" else (place + start) % k
    return fold


class DealFolds(FunctionExercise):
    name = "deal-stratified-folds"
    title = "A fair share for every fold"
    level, kind = "core", "implement"
    answer = "deal_folds"
    prompt = """
        With a rare class, a careless split can leave a fold with none of it. Write
        `deal_folds(y, k)`, which returns each row's fold, from 0 to `k - 1`, in an array of shape
        `(n,)` like the labels `y`. Deal each class separately, like a pack of cards: its first row
        goes to fold 0, its second to fold 1, and so on round and round. Do not shuffle.
    """
    hint = """
        `fold[y == 1] = ...` fills the places of one class, in order. The remainder `i % k` counts
        round and round.
    """
    explanation = """
        Dealing gives every fold the same number of each class, to within one row, however the table
        was sorted. It also shows a limit: with three cancers and five folds, two folds get none,
        and have no recall or AUC of their own. Pooling the out-of-fold scores before judging them,
        as the chapter did, avoids that division by zero, though three cancers are still only three.
    """

    @staticmethod
    def solution(y: Floats, k: int) -> Any:
        fold = np.zeros(len(y), dtype=int)
        for label in (0, 1):
            fold[y == label] = np.arange(np.sum(y == label)) % k
        return fold

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (np.array([0, 1, 0, 1, 0, 0, 0]), 2),
            (np.array([1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0]), 5),
            (_predictions(rng, 31)[1], 3),
        ]

    mistakes = [
        Mistake(
            lambda y, k: np.arange(len(y)) % k,
            "You deal all the rows as one pack, so one fold can get every cancer.",
        ),
        Mistake(
            lambda y, k: _deal(y, k, "blocks"),
            "You cut each class into blocks. Deal its rows out one at a time.",
        ),
        Mistake(
            lambda y, k: _deal(y, k, "carry on"),
            "The second class carries on where the first stopped. Start each at fold 0.",
        ),
        Mistake(lambda y, k: DealFolds.solution(y, k) + 1, "The folds are numbered from 0."),
    ]


def _turns(case: Case, choose: str, judge: str) -> list[Any]:
    signs, y, fold = case
    agrees, turns = signs == y[:, None], []
    for number in np.unique(fold):
        rows = {"held": fold == number, "others": fold != number}
        turns.append(agrees[rows[judge], np.argmax(agrees[rows[choose]].sum(axis=0))])
    return turns


class BestSign(FunctionExercise):
    name = "leaky-best-sign"
    title = "A coin that diagnoses cancer"
    level, kind = "core", "find the bug"
    answer = "best_sign_accuracy"
    prompt = """
        `signs` has shape `(n, m)` and holds `m` symptoms, each 0 or 1. A very small model picks the
        column that agrees with the labels most often (the first, in a tie), and uses that column as
        its prediction. This function should cross-validate it, and return the share of all `n` rows
        that are predicted correctly out of fold. `y` and `fold`, each row's fold number, have shape
        `(n,)`. Given many columns of coin tosses, it reports far more than one half. Mend it.
    """
    hint = "This model has no weights. What does it learn from the data, and from which rows?"
    explanation = """
        Choosing the column is the whole of this model's training, so it has to be done afresh in
        each turn, without the held-back rows. The faulty loop looked like cross-validation, but it
        only added up, fold by fold, the very agreements for which the column had been chosen. The
        turns may now choose different columns. That is as it should be: cross-validation judges a
        recipe for making a model, and not one fitted model.
    """

    @staticmethod
    def starter(signs: Floats, y: Floats, fold: Floats) -> float:
        agrees = signs == y[:, None]
        best = np.argmax(agrees.sum(axis=0))  # where the largest count is
        right = 0
        for number in np.unique(fold):  # each fold's number, once
            held = fold == number
            right += agrees[held, best].sum()
        return right / len(y)

    @staticmethod
    def solution(signs: Floats, y: Floats, fold: Floats) -> float:
        agrees = signs == y[:, None]
        right = 0
        for number in np.unique(fold):
            held = fold == number
            best = np.argmax(agrees[~held].sum(axis=0))  # ~ means "not"
            right += agrees[held, best].sum()
        return right / len(y)

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        signs = np.array([[1, 0], [0, 0], [0, 1], [1, 0], [1, 0]])
        found: list[Case] = [(signs, np.array([1, 0, 0, 0, 0]), np.array([0, 0, 0, 1, 1]))]
        for n, m, k in [(23, 60, 3), (41, 200, 4)]:
            found.append((rng.integers(0, 2, (n, m)), _predictions(rng, n)[1], np.arange(n) % k))
        return found

    mistakes = [
        Mistake(starter, "The column is chosen with the help of the rows that then judge it."),
        Mistake(
            lambda *case: np.concatenate(_turns(case, "held", "held")).mean(),
            "Now the held-back rows alone choose the column. It is the other rows that should.",
        ),
        Mistake(
            lambda *case: np.concatenate(_turns(case, "others", "others")).mean(),
            "You choose with the right rows, but then judge on those same rows.",
        ),
        Mistake(
            lambda *case: np.mean([turn.mean() for turn in _turns(case, "others", "held")]),
            "The leak is gone. But the folds differ in size, so count rows and divide by n.",
        ),
    ]


class FourCosts(FunctionExercise):
    name = "threshold-from-four-costs"
    title = "When being right costs something too"
    level, kind = "core", "derive"
    answer = "break_even"
    prompt = """
        A biopsy hurts whether or not it finds a cancer. Let `costs` be an array of shape `(2, 2)`,
        laid out like the confusion matrix: `costs[label, decision]`, where decision 1 is to refer.
        In each row the wrong decision costs more than the right one. Derive the probability at
        which referring and passing have the same expected cost, and return it from
        `break_even(costs)`.
    """
    hint = """
        Each decision is a column. Its expected cost is $1 - p$ times the top entry, plus $p$ times
        the bottom one.
    """
    explanation = r"""
        Write $c_{10}$ for `costs[1, 0]`, and so on. Referring a benign lump costs an extra
        $a = c_{01} - c_{00}$, and passing a cancer costs an extra $b = c_{10} - c_{11}$. The
        expected saving $S$ from a referral is

        <!-- chain: saving-with-four-costs -->
        $$
        \begin{aligned}
        S &= (1 - p) \cdot (c_{00} - c_{01}) + p \cdot (c_{10} - c_{11})
        && \text{pass minus refer} \\
        &= -(1 - p) \cdot a + p \cdot b && \text{put in } a \text{ and } b \\
        &= (a + b) \cdot p - a && \text{collect } p
        \end{aligned}
        $$

        This is zero at $p = a/(a + b)$. Only the difference within each row matters, because a cost
        that we pay whatever we decide cannot affect the decision. So the chapter lost nothing by
        making right decisions free: its $c$ is $b/a$.
    """

    @staticmethod
    def solution(costs: Floats) -> float:
        a = costs[0, 1] - costs[0, 0]
        b = costs[1, 0] - costs[1, 1]
        return a / (a + b)

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (np.array([[0.0, 2.0], [11.0, 3.0]]),),
            (np.array([[1.0, 7.0], [2.0, -1.0]]),),
            (rng.random((2, 2)) + np.array([[0, 2], [30, 0]]),),
        ]

    mistakes = [
        Mistake(
            lambda c: c[0, 1] / (c[0, 1] + c[1, 0]),
            "You left out the costs of the right decisions, on the diagonal.",
        ),
        Mistake(
            lambda c: 1 - FourCosts.solution(c),
            "That is 1 minus the threshold. A dearer miss should bring the threshold down.",
        ),
        Mistake(
            lambda c: FourCosts.solution(c.T),
            "You read the table the other way round. A row is a label and a column a decision.",
        ),
        Mistake(
            lambda c: (c[0, 1] - c[0, 0]) / (c[1, 0] - c[1, 1]),
            "Those are the odds at which the two break even. Turn them into a probability.",
        ),
    ]


def _from_top(values: Floats, count: float) -> float:
    return np.sort(values)[::-1][int(np.clip(count, 1, len(values))) - 1]


class PromisedRecall(FunctionExercise):
    name = "threshold-for-recall"
    title = "A promise in place of a price"
    level, kind = "core", "implement"
    answer = "threshold_for_recall"
    prompt = """
        A clinic will not put a price on a miss, but insists on a recall of at least `target`, which
        is above 0 and at most 1. Write `threshold_for_recall(y_hat, y, target)` to return the
        highest threshold that achieves it on these rows. Both arrays have shape `(n,)`, and an
        example is referred if its probability is at least the threshold. Will the promise hold for
        new patients?
    """
    hint = """
        Recall ignores the benign lumps. How many cancers must be caught, and what is the
        probability of the last of them? `np.sort` sorts upwards, and `np.ceil` rounds up.
    """
    explanation = """
        We catch the cancers from the most suspicious downwards, and stop at the one that completes
        the count. Any higher threshold loses it, and any lower one can only add false alarms.

        The promise holds for these rows alone. Even with a target of 1, the threshold is only the
        lowest probability among the $m$ cancers that we saw. A new cancer is as likely as any of
        them to be the lowest of all $m + 1$, so we should expect to miss one in $m + 1$.
    """

    @staticmethod
    def solution(y_hat: Floats, y: Floats, target: float) -> float:
        cancers = np.sort(y_hat[y == 1])
        needed = int(np.ceil(target * len(cancers)))
        return cancers[-needed]

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        y_hat, y = np.array([0.3, 0.9, 0.5, 0.1, 0.7, 0.2]), np.array([1, 1, 0, 0, 1, 1])
        many = _predictions(rng, 70)
        return [(y_hat, y, 0.6), (y_hat, y, 0.75), (y_hat, y, 1.0), (*many, 0.875), (*many, 0.01)]

    mistakes = [
        Mistake(
            lambda y_hat, y, target: _from_top(y_hat[y == 1], np.floor(target * y.sum())),
            "You round the number of cancers down, and fall short of the target. Round it up.",
        ),
        Mistake(
            lambda y_hat, y, target: _from_top(y_hat, np.ceil(target * len(y))),
            "That refers the target share of everyone. Recall counts only the cancers.",
        ),
        Mistake(
            lambda y_hat, y, target: -_from_top(-y_hat[y == 1], np.ceil(target * y.sum())),
            "You count from the lowest probability. The highest ones are caught first.",
        ),
        Mistake(
            lambda y_hat, y, target: np.quantile(y_hat[y == 1], 1 - target),
            "A quantile can fall between two cancers, and then it loses the lower one.",
        ),
    ]


def _band_gap(y_hat: Floats, y: Floats, bands: int, top: bool, weigh: bool) -> float:
    band = np.minimum(np.floor(y_hat * bands), bands - 1 if top else bands)
    groups = [band == b for b in range(bands) if np.any(band == b)]
    gaps = np.array([abs(np.mean((y_hat - y)[group])) for group in groups])
    return gaps @ [group.mean() for group in groups] if weigh else gaps.mean()


class CalibrationGap(FunctionExercise):
    name = "calibration-gap"
    title = "Two wrongs that look right"
    level, kind = "core", "find the bug"
    answer = "calibration_gap"
    prompt = """
        This should sum up a calibration table in one number. It cuts the range from 0 to 1 into
        `bands` equal bands, with a probability of exactly 1 in the last. It should then return the
        distance between a band's mean prediction and its share of 1s, averaged over the
        *examples*. `y_hat` and `y` have shape `(n,)`. But it gives a perfect 0 to a model that says
        0.9 for a benign lump and 0.1 for a cancer, and it overlooks the worst false alarm that a
        model can raise. Mend both faults.
    """
    hint = """
        Add up the two bands of that example by hand. Then work out which band a probability of 1
        is given.
    """
    explanation = """
        Without `abs`, an overstated band cancels an understated one. The total is then the sum of
        all the residuals, which any fitted logistic regression makes zero on its training rows,
        calibrated or not. And a probability of 1 was given a band beyond the last, so the most
        confident predictions went unchecked.

        The mended number is known as the expected calibration error. Do not use it alone: a model
        that gives everyone the overall share of cancers scores a perfect 0, and tells no two
        patients apart.
    """

    @staticmethod
    def starter(y_hat: Floats, y: Floats, bands: int) -> float:
        band = np.floor(y_hat * bands)  # round down
        total = 0.0
        for b in range(bands):
            total += y_hat[band == b].sum() - y[band == b].sum()
        return total / len(y)

    @staticmethod
    def solution(y_hat: Floats, y: Floats, bands: int) -> float:
        band = np.minimum(np.floor(y_hat * bands), bands - 1)
        total = 0.0
        for b in range(bands):
            total += abs(y_hat[band == b].sum() - y[band == b].sum())
        return total / len(y)

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (np.array([0.1, 0.3, 0.9]), np.array([1, 0, 0]), 2),
            (np.array([0.1, 0.8, 0.9, 1.0, 0.3]), np.array([0, 1, 1, 0, 0]), 4),
            (*_predictions(rng, 80), 5),
        ]

    mistakes = [
        Mistake(starter, "Bands that err in opposite directions cancel each other."),
        Mistake(
            lambda y_hat, y, bands: _band_gap(y_hat, y, bands, top=False, weigh=True),
            "Nothing cancels now, but a probability of exactly 1 still falls in no band.",
        ),
        Mistake(
            lambda y_hat, y, bands: np.mean(y_hat - y),
            "Every example has a band now, but bands that err in opposite ways still cancel.",
        ),
        Mistake(
            lambda y_hat, y, bands: _band_gap(y_hat, y, bands, top=True, weigh=False),
            "You average over the bands. A band with more examples should count for more.",
        ),
        Mistake(
            lambda y_hat, y, bands: np.mean(abs(y_hat - y)),
            "You take the size of each residual. Add up a band first, and then take the size.",
        ),
    ]


class NewClinic(FunctionExercise):
    name = "risks-for-a-new-clinic"
    title = "Take the model to another clinic"
    level, kind = "core", "derive"
    answer = "moved_risks"
    prompt = """
        A model is calibrated where a share `old` of the lumps are malignant. In another clinic the
        share is `new`, though cancers look the same in both places, and so do benign lumps. Write
        `moved_risks(y_hat, old, new)`, which corrects the probabilities `y_hat`, of shape `(n,)`,
        for the new clinic without refitting. Every input is strictly between 0 and 1.
    """
    hint = """
        The new clinic is the old one with each cancer counted $k$ times. Which $k$ turns the old
        overall odds into the new ones, and what does it do to each lump's odds?
    """
    explanation = r"""
        Counting each cancer $k$ times multiplies the odds by $k$ in every group of lumps, the whole
        table included. So $k$ is the new overall odds divided by the old, and each score gains
        $\log k$. Only the bias changes. A lump with a risk of 0.5 where 37% are malignant has a
        risk of 0.017 where 1% are.

        The same correction repairs a model that was trained after throwing away most of a common
        class: `old` is then the share in the table that it was shown.
    """

    @staticmethod
    def solution(y_hat: Floats, old: float, new: float) -> Floats:
        return sigmoid(logit(y_hat) + logit(new) - logit(old))

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [(np.array([0.5, 0.8]), 0.5, 0.2), (rng.uniform(0.01, 0.99, 5), 0.1, 0.4)]

    mistakes = [
        Mistake(
            lambda y_hat, old, new: y_hat * new / old,
            "You scaled the probabilities, which can take them past 1. It is the odds that scale.",
        ),
        Mistake(
            lambda y_hat, old, new: sigmoid(logit(y_hat) + np.log(new / old)),
            "The share of benign lumps changes too. The factor is a ratio of odds, not of shares.",
        ),
        Mistake(
            lambda y_hat, old, new: NewClinic.solution(y_hat, new, old),
            "That is the move in the other direction. Where cancer is rarer, risks must fall.",
        ),
        Mistake(
            lambda y_hat, old, new: sigmoid(logit(y_hat) + logit(new)),
            "The scores already allow for the old share. Take its log-odds out as well.",
        ),
    ]

    @staticmethod
    def facts() -> None:
        assert np.round(NewClinic.solution(np.array([0.5]), 0.37, 0.01), 3) == 0.017


def _row_by_row(y_hat: Floats, y: Floats, order: Any) -> float:
    ranked = y[order]
    return np.mean((np.cumsum(ranked) / np.arange(1, len(y) + 1))[ranked == 1])


class AveragePrecision(FunctionExercise):
    name = "average-precision"
    title = "One number for a rare class"
    level, kind = "hard", "implement"
    answer = "average_precision"
    prompt = """
        For each cancer, find the precision at the highest threshold that refers it. The mean of
        these over the cancers is the **average precision**. Write `average_precision(y_hat, y)`,
        where both arrays have shape `(n,)`. Probabilities may tie, and the order of the rows must
        not matter. Then predict: if every benign row were listed ten times, what would happen to
        this number, and to the AUC?
    """
    hint = """
        A threshold cannot separate two equal probabilities. Whatever refers a cancer also refers
        every row whose probability is at least as high.
    """
    explanation = """
        The highest threshold that refers a cancer is its own probability, and the precision there
        is the mean label of the rows at or above it. Comparing values, and not places in a sorted
        list, keeps ties together. scikit-learn calls this `average_precision_score`.

        Copying the benign rows leaves the AUC as it was, since the same share of pairs is in the
        right order. But every false alarm now counts ten times, so the average precision falls,
        unless the ranking was perfect. A model that gives everyone the same probability scores the
        share of cancers, and that, not one half, is the figure to beat.
    """

    @staticmethod
    def solution(y_hat: Floats, y: Floats) -> Any:
        return np.mean([y[y_hat >= t].mean() for t in y_hat[y == 1]])

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        y_hat, y = _predictions(rng, 60)
        return [
            (np.array([0.4, 0.9, 0.1, 0.7, 0.2]), np.array([1, 0, 0, 1, 0])),
            (np.array([0.8, 0.5, 0.5, 0.5, 0.1]), np.array([0, 0, 1, 0, 1])),
            (y_hat, y),
            (y_hat.round(1), y),
        ]

    mistakes = [
        Mistake(
            lambda y_hat, y: _row_by_row(y_hat, y, np.argsort(-y_hat, kind="stable")),
            "You refer tied rows one at a time. A threshold takes all of them or none.",
        ),
        Mistake(
            lambda y_hat, y: _row_by_row(y_hat, y, np.argsort(y_hat, kind="stable")),
            "You start from the lowest probability. A falling threshold meets the highest first.",
        ),
        Mistake(
            lambda y_hat, y: np.mean([y[y_hat >= t].mean() for t in y_hat]),
            "You average over every row. Take one precision for each cancer only.",
        ),
        Mistake(
            lambda y_hat, y: np.mean([y[y_hat >= t].mean() for t in np.unique(y_hat[y == 1])]),
            "Cancers that tie share a precision, but each of them still counts in the mean.",
        ),
    ]


class ThirdChoice(FunctionExercise):
    name = "second-opinion-thresholds"
    title = "Pass, refer or ask"
    level, kind = "hard", "derive"
    answer = "two_thresholds"
    prompt = """
        A false alarm costs 1 and a miss costs $c$. The clinic now has a third choice: for a
        positive `fee` it can ask a specialist, who is always right. Write `two_thresholds(c, fee)`
        to return `low` and `high`, so that the cheapest rule passes a lump whose probability is
        below `low`, refers one above `high`, and asks in between. If asking is never the cheapest,
        the two are equal.
    """
    hint = """
        Sketch the three expected costs against $p$. Each is a straight line, and the rule follows
        the lowest. What if the level line passes above the crossing of the other two?
    """
    explanation = r"""
        Call the fee $f$. Asking beats passing when $f < c\,p$, which is above $p = f/c$. It beats
        referring when $f < 1 - p$, which is below $p = 1 - f$. Without a specialist the expected
        cost is highest at the chapter's threshold, where it is $c/(1 + c)$. A fee above that is
        never worth paying, the two limits cross, and we are back to the one threshold.

        With $c = 19$ and a fee of 0.38 the clinic asks about every lump from 0.02 to 0.62. The
        doubtful cases are those near the threshold, and need not be those near one half.
    """

    @staticmethod
    def solution(c: float, fee: float) -> tuple[float, float]:
        t = 1 / (1 + c)
        return min(fee / c, t), max(1 - fee, t)

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [(4.0, 0.2), (3.0, 0.9), (0.5, 0.1), (9.0, 2.0), (rng.uniform(5, 30), 0.6)]

    mistakes = [
        Mistake(
            lambda c, fee: (fee / c, 1 - fee),
            "Right for a small fee. With a large one your limits cross: is it worth asking at all?",
        ),
        Mistake(
            lambda c, fee: (fee / c, 1 - fee) if fee / c < 1 - fee else (0.5, 0.5),
            "When nobody asks, the threshold still depends on the cost of a miss.",
        ),
        Mistake(
            lambda c, fee: tuple(sorted([fee / c, 1 - fee])),
            "Limits that cross cannot be swapped. They mean that asking is never the cheapest.",
        ),
        Mistake(
            lambda c, fee: tuple(1 - t for t in ThirdChoice.solution(c, fee)[::-1]),
            "You have the two costs the wrong way round. It is passing that risks a miss.",
        ),
    ]

    @staticmethod
    def facts() -> None:
        assert np.allclose(ThirdChoice.solution(19, 0.38), [0.02, 0.62])
