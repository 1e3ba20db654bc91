from sympy import Piecewise, diff, exp, log, symbols

z0, z1, z2, y0, y1, c, u, t, b0, b1, b2 = symbols("z0 z1 z2 y0 y1 c u t b0 b1 b2", real=True)
w0, w1, w2, w10, w11, v, w, xj, a = symbols("w0 w1 w2 w10 w11 v w xj a", real=True)
tau = symbols("tau", positive=True)


def softmax(scores):
    return [exp(z) / sum(map(exp, scores)) for z in scores]


def loss(scores, label):
    return -sum(y * log(p) for y, p in zip(label, softmax(scores), strict=True))


def named(name, values):
    return {f"{name}_{k}": value for k, value in enumerate(values)}


def three_classes(scores):
    return {**named("z", SCORES), **named("y", LABEL), **named(r"\hat{y}", softmax(scores))}


# The steps may use one fact about the label: that it adds up to 1.
SCORES, LABEL = [z0, z1, z2], [y0, y1, 1 - y0 - y1]
SHARES = softmax(SCORES)
THREE = {
    **three_classes(SCORES),
    "c": c,
    "S": exp(z0) / SHARES[0],
    "z_k": z2,
    r"\hat{y}_k": SHARES[2],
    r"\ell": loss(SCORES, LABEL),
    r"\frac{\partial \ell}{\partial z_0}": diff(loss(SCORES, LABEL), z0),
    **{rf"\frac{{\partial \hat{{y}}_{k}}}{{\partial z_0}}": diff(SHARES[k], z0) for k in range(3)},
}

# Here u picks the true class, so that the formula is compared with the three cases themselves.
cases = [u < -0.7, u < 0.7, True]
ONE_HOT = {
    **THREE,
    **named("y", [Piecewise(*((int(i == k), cases[i]) for i in range(3))) for k in range(3)]),
    r"\ell": -log(Piecewise(*zip(SHARES, cases, strict=True))),
}

# The lesson derives class 0's slope and claims the rest by symmetry, so k is class 2 here.
score = w0 + w * xj
WEIGHT = {
    "x_j": xj,
    "y_k": LABEL[2],
    r"\hat{y}_k": SHARES[2].subs(z2, score),
    r"\frac{\partial \ell}{\partial z_k}": diff(loss(SCORES, LABEL), z2).subs(z2, score),
    r"\frac{\partial z_k}{\partial w_{jk}}": diff(score, w),
    r"\frac{\partial \ell}{\partial w_{jk}}": diff(loss([z0, z1, score], LABEL), w),
}

SIGNS = {"+": 1, "-": -1}
CORNERS = {f"z_{{{i}{j}}}": w0 + w1 * SIGNS[i] + w2 * SIGNS[j] for i in SIGNS for j in SIGNS}

# b0 and b1 stand for all that the scores get from the biases and the other units.
activation = 1 / (1 + exp(-(c + v * xj)))
outputs, pair = [b0 + w10 * a, b1 + w11 * a], [y0, 1 - y0]
at_outputs = dict(zip([z0, z1], outputs, strict=True))
of_activation = {
    "a_1": a,
    **named("r", [p - y for p, y in zip(softmax(outputs), pair, strict=True)]),
    r"\frac{\partial \ell}{\partial a_1}": diff(loss(outputs, pair), a),
    r"\frac{\partial \ell}{\partial z_0}": diff(loss([z0, z1], pair), z0).subs(at_outputs),
    r"\frac{\partial \ell}{\partial z_1}": diff(loss([z0, z1], pair), z1).subs(at_outputs),
}
HIDDEN = {
    **{name: meaning.subs(a, activation) for name, meaning in of_activation.items()},
    "w_{10}": w10,
    "w_{11}": w11,
    "x_j": xj,
    r"\frac{\partial a_1}{\partial u_{j1}}": diff(activation, v),
    r"\frac{\partial \ell}{\partial u_{j1}}": diff(loss(outputs, pair).subs(a, activation), v),
}

cooled = [z / tau for z in SCORES]
walk = [z0 + b0 * t, z1 + b1 * t, z2 + b2 * t]
WALK = {
    **three_classes(walk),
    **named("b", [b0, b1, b2]),
    r"\bar{b}": sum(p * b for p, b in zip(softmax(walk), [b0, b1, b2], strict=True)),
    r"\frac{d^2\ell}{dt^2}": diff(loss(walk, LABEL), t, 2),
    **{rf"\frac{{d\hat{{y}}_{k}}}{{dt}}": diff(softmax(walk)[k], t) for k in range(3)},
}

MEANINGS = {
    "softmax-total": THREE,
    "softmax": THREE,
    "softmax-shift": THREE,
    "softmax-log-odds": THREE,
    "softmax-of-two": THREE,
    "softmax-loss": ONE_HOT,
    "softmax-loss-from-scores": THREE,
    "softmax-own-slope": THREE,
    "softmax-other-slope": THREE,
    "softmax-cancellation": THREE,
    "softmax-weight-gradient": WEIGHT,
    "xor-diagonals": {**named("w", [w0, w1, w2]), **CORNERS},
    "hidden-weight-gradient": HIDDEN,
    "temperature-slope": {
        **named("z", SCORES),
        **named("r", [p - y for p, y in zip(softmax(cooled), LABEL, strict=True)]),
        r"\tau": tau,
        r"\frac{\partial \ell}{\partial \tau}": diff(loss(cooled, LABEL), tau),
    },
    "share-along-a-walk": WALK,
    "softmax-curvature": WALK,
}
