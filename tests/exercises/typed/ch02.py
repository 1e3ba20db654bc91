"""Answers to chapter 2, as readers type them."""

RIGHT = [
    ("doubling-the-odds", "chance_of_passing = 0.67"),
    (
        "stable-sigmoid",
        """
def stable_sigmoid(z):
    return np.exp(-np.logaddexp(0, -z))
""",
    ),
    (
        "stable-sigmoid",
        """
def stable_sigmoid(z):
    result, upper = np.zeros(len(z)), z >= 0
    result[upper] = naive_sigmoid(z[upper])
    result[~upper] = other_form(z[~upper])
    return result
""",
    ),
    (
        "lost-doubt",
        """
def doubt(z, y):
    return [float(f"{p:.6g}") for p in sigmoid((1 - 2 * y) * z)]
""",
    ),
]

WRONG = [
    ("doubling-the-odds", "chance_of_passing = 0.66", "That is close"),
    (
        "misses-and-false-alarms",
        """
def count_errors(z, y, threshold):
    alarm = sigmoid(z) > threshold
    return np.sum(alarm < y), np.sum(alarm > y)
""",
        "exactly at the threshold",
    ),
    (
        "sigmoid-through-two-points",
        """
def weights_through(x_a, p_a, x_b, p_b):
    w0 = (x_b * logit(p_a) - x_a * logit(p_b)) / (x_b - x_a)
    return w0, (logit(p_a) - w0) / x_a
""",
        "x_a is 0",
    ),
    (
        "boundary-at-a-threshold",
        """
def boundary_line(w, threshold):
    gap = logit(threshold) - w[0]
    x2_at_zero, x1_at_zero = gap / w[2], gap / w[1]
    slope = -x2_at_zero / x1_at_zero
    return -slope * x1_at_zero, slope
""",
        "the line is level",
    ),
    (
        "stable-sigmoid",
        """
def stable_sigmoid(z):
    return 1 / (1 + np.exp(-z))
""",
        "exp(-z) overflows",
    ),
    (
        "stable-sigmoid",
        """
def stable_sigmoid(z):
    with np.errstate(over="ignore"):
        return 1 / (1 + np.exp(-z))
""",
        "exp(-z) overflows",
    ),
    (
        "stable-sigmoid",
        """
def stable_sigmoid(z):
    return np.array([1 / (1 + np.exp(-score)) for score in z])
""",
        "overflows on a very negative score",
    ),
    (
        "stable-sigmoid",
        """
def stable_sigmoid(z):
    return 1 / (1 + np.exp(-np.clip(z, -500, 500)))
""",
        "Clipping the score",
    ),
    (
        "stable-sigmoid",
        """
def stable_sigmoid(z):
    return sigmoid(z)
""",
        "rules out",
    ),
    (
        "stable-sigmoid",
        """
def stable_sigmoid(z):
    return (1 + np.tanh(z / 2)) / 2
""",
        "keep their digits",
    ),
    (
        "stable-sigmoid",
        """
def stable_sigmoid(z):
    return np.nan_to_num(other_form(z), nan=1)
""",
        "A score of 1000",
    ),
    (
        "stable-sigmoid",
        """
def stable_sigmoid(z):
    return other_form(np.clip(z, -725, 700))
""",
        "huge scores of both signs",
    ),
    (
        "stable-sigmoid",
        """
def stable_sigmoid(z):
    small = np.exp(-np.abs(z))
    return ((z > 0) + (z < 0) * small) / (1 + small)
""",
        "exactly 0",
    ),
    (
        "lost-doubt",
        """
def doubt(z, y):
    return y * np.where(z > 36, np.exp(-z), 1 - sigmoid(z)) + (1 - y) * sigmoid(z)
""",
        "with label 1",
    ),
    (
        "lost-doubt",
        """
def doubt(z, y):
    return np.where(y == 1, sigmoid(-z), 1 - sigmoid(-z))
""",
        "with label 0",
    ),
    (
        "lost-doubt",
        """
def doubt(z, y):
    return np.where(abs(z) > 20, np.exp(-abs(z)), abs(y - sigmoid(z)))
""",
        "confidently wrong",
    ),
    (
        "lost-doubt",
        """
def doubt(z, y):
    margin = (2 * y - 1) * z
    return (margin > 0) * sigmoid(-margin) + (margin < 0) * (1 - sigmoid(margin))
""",
        "exactly 0",
    ),
]
