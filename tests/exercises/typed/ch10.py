"""Answers to chapter 10's exercises, as readers type them."""

PICKED = """
def picked_loss(Z, y):
    true_scores = np.diag(Z[:, y])
    return np.mean(np.logaddexp.reduce(Z, axis=1) - true_scores)
"""
STEP = """
def softmax_step(W, X, y, lr, l2):
    Z = X @ W
    E = np.exp(Z - Z.max(axis=1, keepdims=True))
    Y_hat = E / E.sum(axis=1, keepdims=True)
    slopes = X.T @ (Y_hat - np.eye(W.shape[1])[y]) / len(y)
    return W - lr * (slopes + l2 * np.vstack([0 * W[0], W[1:]]))
"""
DETECTORS = """
def detectors(chosen):
    m, f = chosen.shape
    return np.vstack([np.full(m, 5 * (1 - f)), 5 * chosen.T])
"""
DEEP = """
def deep_gradients(layers, X, Y):
    inputs = [X]
    for W in layers[:-1]:
        inputs.append(add_bias(np.maximum(inputs[-1] @ W, 0)))
    back = (softmax(inputs[-1] @ layers[-1]) - Y) / len(Y)
    found = [inputs[-1].T @ back]
    for i in range(len(layers) - 1, 0, -1):
        back = back @ layers[i][1:].T * (inputs[i][:, 1:] > 0)
        found.append(inputs[i - 1].T @ back)
    return found[::-1]
"""
TEMPERATURE = """
def temperature_slope(Z, Y, tau):
    return np.sum((Y - softmax(Z / tau)) * Z) / len(Z) / tau**2
"""
CURVATURE = """
def walk_curvature(z, b):
    p = softmax(z[None])[0]
    return b @ (np.diag(p) - np.outer(p, p)) @ b
"""

RIGHT = [
    ("softmax-picked-loss", PICKED),
    ("softmax-minibatch-step", STEP),
    ("softmax-temperature-slope", TEMPERATURE),
    ("corner-detectors", DETECTORS),
    ("softmax-walk-curvature", CURVATURE),
    ("relu-network-gradients", DEEP),
]

WRONG = [
    (
        "softmax-picked-loss",
        "def picked_loss(Z, y):\n    return cross_entropy(Z, np.eye(y.max() + 1)[y])",
        "nobody's label",
    ),
    (
        "softmax-picked-loss",
        PICKED.replace("np.logaddexp.reduce(Z, axis=1)", "np.log(np.exp(Z).sum(axis=1))"),
        "overflows",
    ),
    (
        "cheapest-class",
        "def cheapest_class(P, cost):\n    return (P @ (cost * (1 - np.eye(len(cost))))).argmin(1)",
        "on the diagonal",
    ),
    ("softmax-minibatch-step", STEP.replace("axis=1", "axis=0"), "down the columns"),
    ("softmax-minibatch-step", STEP.replace("W.shape[1]", "len(set(y))"), "lacks some classes"),
    ("softmax-minibatch-step", STEP.replace("X @ W", "np.clip(X @ W, -500, 500)"), "do not clip"),
    (
        "softmax-minibatch-step",
        STEP.replace("E / E.sum(axis=1, keepdims=True)", "softmax(Z)"),
        "rules out",
    ),
    ("corner-detectors", DETECTORS.replace("5 * (1", "(1"), "Scale the bias with the weights"),
    ("corner-detectors", DETECTORS.replace("1 - f", "-1"), "bias is too high"),
    ("corner-detectors", DETECTORS.replace("1 - f", "-f"), "bias is too low"),
    ("corner-detectors", DETECTORS.replace("5", "4"), "not decisive"),
    ("corner-detectors", DETECTORS.replace("5", "-5"), "no bias can help"),
    ("corner-detectors", DETECTORS.replace("T])", "T]).T"), "a column for each unit"),
    ("relu-network-gradients", DEEP.replace("found[::-1]", "found"), "Reverse the list"),
    ("relu-network-gradients", DEEP.replace("found[::-1]", "found[:1]"), "own shapes"),
    (
        "relu-network-gradients",
        DEEP.replace("[X]", "[X, add_bias(np.maximum(X @ layers[0], 0))]").replace(
            "[:-1]", "[1:-1]"
        ),
        "no hidden layer",
    ),
    (
        "relu-network-gradients",
        DEEP.replace("* (inputs[i][:, 1:] > 0)", "* (inputs[i][:, 1:] > 0 if i == 1 else 1)"),
        "every layer in turn",
    ),
    (
        "cheapest-class",
        "def cheapest_class(Y_hat, cost):\n    return (Y_hat @ cost).squeeze().argmin(axis=-1)",
        "single example",
    ),
    (
        "softmax-temperature-slope",
        "def temperature_slope(Z, Y, tau):\n    E = np.exp(Z / tau)\n"
        "    return np.sum((Y - E / E.sum(axis=1, keepdims=True)) * Z) / len(Z) / tau**2",
        "low temperature",
    ),
    (
        "softmax-temperature-slope",
        "def temperature_slope(Z, Y, tau):\n"
        "    return ((Y - softmax(Z / tau)) * Z).squeeze().sum(axis=1).mean() / tau**2",
        "single example",
    ),
    (
        "softmax-walk-curvature",
        "def walk_curvature(z, b):\n    p = np.exp(z) / np.exp(z).sum()\n"
        "    return p @ (b - p @ b) ** 2",
        "scores are huge",
    ),
    (
        "relu-network-gradients",
        "softmax = lambda Z: np.exp(Z) / np.exp(Z).sum(axis=1, keepdims=True)" + DEEP,
        "huge scores",
    ),
    (
        "softmax-walk-curvature",
        """
def walk_curvature(z, b):
    e = np.exp(z - z.mean())
    p = e / e.sum()
    return p @ (b - p @ b) ** 2
""",
        "far apart",
    ),
]
