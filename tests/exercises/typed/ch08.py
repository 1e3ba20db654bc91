"""Answers to chapter 8's exercises, as readers type them."""

SHARES = "def precision_recall(y_hat, y, t):\n    "
RECALL = "def threshold_for_recall(y_hat, y, target):\n    s = np.sort(y_hat[y == 1])\n    "
LIMITS = "def two_thresholds(c, fee):\n    "


def gap_with(band, term="abs((y_hat - y)[band == b].sum())"):
    return (
        f"def calibration_gap(y_hat, y, bands):\n    band = {band}\n"
        f"    return sum({term} for b in range(bands)) / len(y)"
    )


def row_by_row(order):
    return (
        f"def average_precision(y_hat, y):\n    s = y[{order}]\n"
        "    return (np.cumsum(s) / np.arange(1, len(y) + 1))[s == 1].mean()"
    )


RIGHT = [
    ("precision-when-rare", "precision = 0.15"),
    (
        "precision-and-recall",
        SHARES + "(tn, fp), (fn, tp) = confusion(y_hat, y, t)\n"
        "    return [tp / max(1, tp + fp), tp / (tp + fn)]",
    ),
    ("threshold-for-recall", RECALL + "return max(t for t in y_hat if np.mean(s >= t) >= target)"),
    ("threshold-for-recall", RECALL + "return s[-int(np.ceil(target * len(s) - 1e-9))]"),
    ("calibration-gap", gap_with("np.digitize(y_hat, np.linspace(0, 1, bands + 1)[1:-1])")),
]

WRONG = [
    (
        "precision-and-recall",
        SHARES + "return y[y_hat > t].mean(), np.mean(y_hat[y == 1] > t)",
        "exactly at the threshold",
    ),
    (
        "precision-and-recall",
        SHARES + "return y[y_hat >= t].mean(), np.mean(y_hat[y == 1] >= t)",
        "nothing is referred",
    ),
    (
        "leaky-best-sign",
        "def best_sign_accuracy(signs, y, fold):\n    a = signs == y[:, None]\n"
        "    last = [a[fold != f].sum(0).argsort(kind='stable')[-1] for f in fold]\n"
        "    return a[np.arange(len(y)), last].mean()",
        "Take the first of them",
    ),
    ("threshold-for-recall", RECALL + "return s[-int(np.ceil(target * len(s)))]", "floating point"),
    ("threshold-for-recall", RECALL + "return s[int((1 - target) * len(s))]", "floating point"),
    ("threshold-for-recall", RECALL + "return s[-int(target * len(s))]", "one cancer short"),
    ("threshold-for-recall", RECALL + "return s[-round(target * len(s))]", "to the nearest"),
    ("threshold-for-recall", RECALL + "return s[::-1][int(target * len(s))]", "equal the target"),
    ("threshold-for-recall", RECALL + "return np.quantile(s, 1 - target)", "none of the prob"),
    (
        "threshold-for-recall",
        RECALL + "return max(t for t in s if np.mean(np.unique(s) >= t) >= target)",
        "share a probability",
    ),
    ("calibration-gap", gap_with("np.ceil(y_hat * bands) - 1"), "exactly 0"),
    ("calibration-gap", gap_with("np.floor(y_hat * bands) % bands"), "exactly 1"),
    (
        "calibration-gap",
        gap_with(
            "np.minimum(np.floor(y_hat * bands), bands - 1)",
            "abs((y_hat - y)[band == b].mean()) * np.sum(band == b)",
        ),
        "bands are empty",
    ),
    ("average-precision", row_by_row("np.argsort(-y_hat)"), "probabilities tie"),
    ("average-precision", row_by_row("np.lexsort((y, -y_hat))"), "probabilities tie"),
    ("second-opinion-thresholds", LIMITS + "return fee / c, 1 - fee", "never the cheapest"),
    (
        "second-opinion-thresholds",
        LIMITS + "return (fee / c, 1 - fee) if fee < 0.5 else (1 / (1 + c), 1 / (1 + c))",
        "still the cheapest",
    ),
    (
        "precision-and-recall",
        "def precision_recall(y_hat, y, t):\n    sent = y[(y_hat > t) | np.isclose(y_hat, t)]\n"
        "    return sent.sum() / max(len(sent), 1), sent.sum() / y.sum()",
        "just below",
    ),
    (
        "deal-stratified-folds",
        "def deal_folds(y, k):\n    ones = np.cumsum(y == y.max())\n"
        "    return (np.where(y > y.min(), ones, np.arange(len(y)) + 1 - ones) - 1) % k",
        "one class",
    ),
    (
        "threshold-from-four-costs",
        "def break_even(costs):\n    a, b = costs[0, 1] - costs[0, 0], costs[1, 0] - costs[1, 1]\n"
        "    return a / (a + b + 1e-12)",
        "costs are tiny",
    ),
    (
        "threshold-from-four-costs",
        "def break_even(costs):\n    a, b = costs[0, 1] - costs[0, 0], costs[1, 0] - costs[1, 1]\n"
        "    return max(a / (a + b), 1e-6)",
        "close to 0",
    ),
    (
        "threshold-for-recall",
        RECALL + "s = s[s > 0]\n    return max(t for t in s if np.mean(s >= t) >= target)",
        "exactly 0",
    ),
    ("calibration-gap", gap_with("np.floor(y_hat * (bands - 1e-9))"), "on the border"),
    (
        "risks-for-a-new-clinic",
        "def moved_risks(y_hat, old, new):\n"
        "    return sigmoid(logit(y_hat.clip(1e-12, 1 - 1e-12)) + logit(new) - logit(old))",
        "clip nothing",
    ),
    (
        "average-precision",
        "def average_precision(y_hat, y):\n"
        "    return np.mean([y[y_hat >= t - 1e-12].mean() for t in y_hat[y == 1]])",
        "do not tie",
    ),
    (
        "second-opinion-thresholds",
        LIMITS + "t = 1 / (1 + c)\n    return np.clip(fee / c, 1e-6, t), max(1 - fee, t)",
        "so cheap",
    ),
    (
        "precision-and-recall",
        """
def precision_recall(y_hat, y, t):
    referred = y_hat >= t
    caught, alarms = np.sum(referred & (y == 1)), np.sum(referred & (y == 0))
    precision = caught / (caught + alarms) if caught and alarms else 0.0
    return precision, caught / np.sum(y == 1)
""",
        "no false alarms",
    ),
]
