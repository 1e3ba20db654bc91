"""Answers to chapter 6's exercises, as readers type them."""

STANDARDISE = """
def standardise_columns(f):
    spread = f.std(axis=0)
    constant = {}
    return np.where(constant, 0, (f - f.mean(axis=0)) / np.where(constant, 1, spread))
"""
MINIMUM = "def has_minimum(x, y):\n    a, b = x[y == 0], x[y == 1]\n    return {}"
BY_FITTING = """
def has_minimum(x, y):
    try:
        return fit(x, y) is not None
    except ValueError:
        return False
"""
CURVATURE = """
def curvature_between(H, start, end):
    u = (end - start) / (np.linalg.norm(end - start) + 1e-9)
    return u @ H @ u
"""
DECAY = "def decay_update(w, X, y, lr, l2):\n    return w - lr * penalised_gradient(w, X, y, l2)"
BY_AXES = """
def error_after(H, error, lr, k):
    curvatures, axes = np.linalg.eigh(H)
    return sum((1 - lr * c) ** k * (u @ error) * u for c, u in zip(curvatures, axes.T))
"""
BY_UPDATES = """
def error_after(H, error, lr, k):
    for _ in range(k):
        error = error - lr * H @ error
    return error
"""
POWER = """
def sharpest_curvature(times_h, start):
    u = start
    for _ in range(25):
        u = times_h(u)
        u = u / abs(u).max()
    return u @ times_h(u) / (u @ u)
"""
REBUILT = """
def sharpest_curvature(times_h, start):
    return np.linalg.eigvalsh([times_h(e) for e in np.eye(len(start))])[-1]
"""


def constant_if(test):
    return "standardise-constant-column", STANDARDISE.format(test)


def minimum_if(test):
    return "one-feature-has-minimum", MINIMUM.format(test)


def power(old="", new=""):
    return "sharpest-without-hessian", POWER.replace(old, new)


RIGHT = [
    constant_if("(f == f[0]).all(axis=0)"),
    constant_if("spread < 1e-12"),
    minimum_if("not (max(a) <= min(b) or max(b) <= min(a))"),
    ("error-along-the-axes", BY_AXES),
    power(),
]
WRONG = [
    ("curvature-along-a-direction", CURVATURE, "very short"),
    (*constant_if("spread == 0"), "a column of 0.1s"),
    (*constant_if("spread < 0.01"), "tiny, but it does vary"),
    (*constant_if("np.isclose(f, f[0], atol=0).all(axis=0)"), "varies little for its size"),
    (*constant_if("f[0] == f[-1]"), "Look at every row"),
    (*constant_if("np.arange(len(spread)) == 1"), "Any column may"),
    (*minimum_if("np.count_nonzero(np.diff(y[np.argsort(x)])) > 1"), "only touch"),
    (*minimum_if("np.count_nonzero(np.diff(y[np.lexsort((y, x))])) > 1"), "only touch"),
    (*minimum_if("min(a) < min(b) < max(a) or min(b) < min(a) < max(b)"), "still overlap"),
    (*minimum_if("min(max(a) - min(b), max(b) - min(a)) > 0.001"), "only slightly"),
    (*minimum_if("max(min(a), min(b)) < min(max(a), max(b))"), "wholly inside"),
    ("one-feature-has-minimum", BY_FITTING, "the book's own fit"),
    ("weight-decay-update", DECAY, "the book's own penalised_gradient"),
    ("error-along-the-axes", BY_UPDATES, "asks for a formula"),
    ("error-along-the-axes", BY_AXES.replace("(1 - lr", "abs(1 - lr"), "sign has to be kept"),
    ("error-along-the-axes", BY_AXES.replace("** k", "** max(k, 1)"), "After no updates"),
    ("penalty-shares-copies", "def shared_weights(a, t):\n    return t / 2, t / 2", "the scores"),
    (*power("25", "10"), "stops too soon"),
    (*power("u = start", "u = np.ones(len(start))"), "Begin from start"),
    (*power("u = u / abs(u).max()"), "Reset its length"),
    (*power("u @ times_h(u) / (u @ u)", "round(u @ times_h(u) / (u @ u), 5)"), "significant"),
    ("sharpest-without-hessian", REBUILT, "column by column"),
    (
        "one-feature-has-minimum",
        MINIMUM.format("min(a.max() - b.min(), b.max() - a.min()) > 1e-9"),
        "tiny units",
    ),
    (
        "weight-decay-update",
        "def decay_update(w, X, y, lr, l2):\n"
        "    return np.append(w[0], max(0, 1 - lr * l2) * w[1:]) - lr * bce_gradient(w, X, y)",
        "no floor",
    ),
    (
        "weight-decay-update",
        "def decay_update(w, X, y, lr, l2):\n    C = 1 / l2\n"
        "    return w - lr * (bce_gradient(w, X, y) + np.append(0, w[1:]) / C)",
        "nothing shrinks",
    ),
    (
        "rate-safe-everywhere",
        "def rate_limit(X):\n    return 8 * len(X) * np.linalg.eigvalsh(np.linalg.inv(X.T @ X))[0]",
        "no inverse",
    ),
    ("error-along-the-axes", BY_AXES.replace("(1 - lr * c)", "max(1 - lr * c, -1)"), "diverges"),
]
