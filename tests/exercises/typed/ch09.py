"""Answers to chapter 9's exercises, as readers type them."""

UNFITTABLE = """
def count_unfittable(x, y, resamples):
    count = 0
    for rows in resamples:
        ones, zeros = x[rows][y[rows] == 1], x[rows][y[rows] == 0]
        if not len(ones) or not len(zeros):
            count += 1
        elif max(ones) <= min(zeros) or max(zeros) <= min(ones):
            count += 1
    return count
"""
BY_FITTING = """
def count_unfittable(x, y, resamples):
    count = 0
    for rows in resamples:
        try:
            fit(x[rows], y[rows])
        except ValueError:
            count += 1
    return count
"""
BY_FLIPS = """
def count_unfittable(x, y, resamples):
    labels = [y[rows][np.argsort(x[rows], kind="stable")] for rows in resamples]
    return sum(np.count_nonzero(np.diff(row)) < 2 for row in labels)
"""
COUNTS_BY_FITTING = """
def weight_and_error(a, b, c, d):
    model = fit([0] * (a + b) + [1] * (c + d), [1] * a + [0] * b + [1] * c + [0] * d)
    return model.weights[1], model.standard_errors[1]
"""
DIFFERENCE = """
def risk_difference(w, X, j):
    z = X @ w - X[:, j] * w[j]
    return np.mean(sigmoid(z + w[j]) - sigmoid(z))
"""
INTERVAL = """
def ratio_interval(weight, error, step):
    ratio, factor = np.exp(weight * step), np.exp(1.96 * error * abs(step))
    return ratio / factor, ratio * factor
"""

RIGHT = [
    ("rows-for-an-interval", "rows_needed = 80 * (1.959964 * 0.5 / 0.28) ** 2"),
    ("odds-ratio-interval", INTERVAL),
    ("resamples-with-no-fit", UNFITTABLE),
    ("average-risk-difference", DIFFERENCE),
]

WRONG = [
    ("rows-for-an-interval", "rows_needed = 979", "round to the nearest"),
    ("odds-ratio-interval", INTERVAL.replace("abs(step)", "step"), "step is negative"),
    ("error-from-four-counts", COUNTS_BY_FITTING, "results are right, but they come from"),
    ("resamples-with-no-fit", BY_FITTING, "results are right, but they come from"),
    ("resamples-with-no-fit", BY_FLIPS, "meet at a single value"),
    ("resamples-with-no-fit", UNFITTABLE.replace("<=", "<"), "meet at a single value"),
    ("resamples-with-no-fit", UNFITTABLE.replace(" or not len(zeros)", ""), "only one class"),
    (
        "resamples-with-no-fit",
        UNFITTABLE.replace("        ones,", "        count += np.ptp(x[rows]) == 0\n        ones,"),
        "only once",
    ),
    (
        "resamples-with-no-fit",
        UNFITTABLE.replace("elif", "elif set(ones) == set(zeros) or"),
        "do have a fit",
    ),
    (
        "average-risk-difference",
        DIFFERENCE.replace("mean(", "mean(abs(").replace("(z))", "(z)))"),
        "lost its sign",
    ),
]
