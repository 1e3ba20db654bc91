from sympy import Lambda, Matrix, cos, diff, exp, log, pi, sin, symbols

z, t, a, y, lam = symbols("z t a y lam", real=True)
u0, u1, w0, w1, x0, x1 = symbols("u0 u1 w0 w1 x0 x1", real=True)
wj, wk, xj, xk = symbols("wj wk xj xk", real=True)
C, n, L, S = symbols("C n L S", positive=True)
sigma = Lambda(z, 1 / (1 + exp(-z)))
sigma_prime = Lambda(z, diff(sigma(z), z))
loss = Lambda(z, -y * log(sigma(z)) - (1 - y) * log(1 - sigma(z)))

walked = (w0 + t * u0) * x0 + (w1 + t * u1) * x1
score = w0 + wj * xj + wk * xk

# Chapter 1's bowl with c = 9, at a point turned by 45 degrees.
turned = Matrix([[cos(pi / 4), -sin(pi / 4)], [sin(pi / 4), cos(pi / 4)]]) @ Matrix([w0, w1])
penalised = loss(score) + lam / 2 * (wj**2 + wk**2)

PENALTY = {
    r"\lambda": lam,
    "w_j": wj,
    r"\frac{\partial L}{\partial w_j}": diff(loss(score), wj),
    r"\frac{\partial L_\lambda}{\partial w_j}": diff(penalised, wj),
}

MEANINGS = {
    "curvature-along-u": {
        "z": walked,
        "b": diff(walked, t),
        "u_0": u0,
        "u_1": u1,
        "x_0": x0,
        "x_1": x1,
        r"\sigma'": sigma_prime,
        r"\frac{d^2 \ell}{dt^2}": diff(loss(walked), t, 2),
    },
    "hessian-entry": {
        "y": y,
        "z": score,
        "w_k": wk,
        "x_j": xj,
        "x_k": xk,
        r"\hat{y}": sigma(score),
        r"\sigma'": sigma_prime,
        r"\frac{\partial \hat{y}}{\partial w_k}": diff(sigma(score), wk),
        r"\frac{\partial z}{\partial w_k}": diff(score, wk),
    },
    "turned-bowl": {"w_0": w0, "w_1": w1, "g": (turned[0] ** 2 + 9 * turned[1] ** 2) / 2},
    "scaling-up": {"a": a, "y": y, "z": z, r"\frac{d\ell}{da}": diff(loss(a * z), a)},
    "penalised-slope": PENALTY,
    "sklearn-objective": {"C": C, "n": n, "L": L, "S": S},
    "weight-decay": {**PENALTY, r"\eta": a},
    "shared-penalty": {"a": a, "t": t, "w_2": w1},
}
