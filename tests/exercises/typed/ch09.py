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
    (
        "odds-ratio-interval",
        "def ratio_interval(weight, error, step):\n"
        "    return np.exp(step * (weight + np.array([-1.96, 1.96]) * error * step / abs(step)))",
        "step of 0",
    ),
    (
        "odds-ratio-interval",
        "def ratio_interval(weight, error, step):\n"
        "    return np.sort(np.exp(step * (weight + np.r_[-1.96, 1.96] * error))).clip(max=1e12)",
        "are huge",
    ),
    (
        "errors-from-the-diagonal",
        "def standard_errors(w, X):\n    H = (X.T * sigmoid_derivative(X @ w)) @ X\n"
        "    return np.sqrt(np.diag(np.linalg.inv(H + 1e-8 * np.eye(len(w)))))",
        "tiny units",
    ),
    (
        "errors-from-the-diagonal",
        "def standard_errors(w, X):\n    p = sigmoid(X @ w).clip(1e-9, 1 - 1e-9)\n"
        "    return np.sqrt(np.diag(np.linalg.inv((X.T * p * (1 - p)) @ X)))",
        "close to 0",
    ),
    (
        "resamples-with-no-fit",
        "def count_unfittable(x, y, resamples):\n"
        "    gaps = [x[r][y[r] == 1][:, None] - x[r][y[r] == 0] for r in resamples]\n"
        "    return sum(not ((g > 1e-9).any() and (g < -1e-9).any()) for g in gaps)",
        "tiny units",
    ),
    (
        "average-risk-difference",
        "def risk_difference(w, X, j):\n    z = X @ w - w[j] * X[:, j]\n"
        "    return np.mean(sigmoid(z + w[j] * X[:, j].max()) - sigmoid(z))",
        "single row",
    ),
    (
        "interval-between-two-rows",
        "def compare(w, V, first, second):\n    size = np.linalg.norm(first - second)\n"
        "    u = (first - second) / size\n"
        "    return np.exp(size * (u @ w + np.r_[-1.96, 1.96] * np.sqrt(u @ V @ u)))",
        "are the same",
    ),
    (
        "interval-between-two-rows",
        "def compare(w, V, first, second):\n    u, V = first - second, V + 1e-9 * np.eye(len(w))\n"
        "    return np.exp(u @ w + np.r_[-1.96, 1.96] * np.sqrt(u @ V @ u))",
        "V are tiny",
    ),
    (
        "odds-ratio-when-pooled",
        "def pooled_ratio(risks, shares, ratio):\n"
        "    a, b = shares @ sigmoid(logit(risks) + np.log(ratio)), shares @ risks\n"
        "    return a * (1 - b) / (b * (1 - a) + 1e-12)",
        "very rare",
    ),
    (
        "interval-between-two-rows",
        """
def compare(w, V, first, second):
    p, q = sigmoid(first @ w), sigmoid(second @ w)
    ratio = (p / (1 - p)) / (q / (1 - q))
    d = first - second
    reach = np.exp(1.96 * np.sqrt(d @ V @ d))
    return ratio / reach, ratio * reach
""",
        "from the scores",
    ),
]
