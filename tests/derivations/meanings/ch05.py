from sympy import Lambda, diff, exp, log, symbols

t, p, y, rest, w, v, x = symbols("t p y rest w v x", real=True)
sigma = Lambda(t, 1 / (1 + exp(-t)))
sigma_prime = Lambda(t, diff(sigma(t), t))
loss = Lambda(p, -y * log(p) - (1 - y) * log(1 - p))

score = rest + w * x  # `rest` stands for the other weights' terms
u = w * x
network = Lambda(t, v * sigma(t) + t)

MEANINGS = {
    "backward-pass": {
        "y": y,
        "x_j": x,
        r"\hat{y}": sigma(score),
        r"\frac{\partial \ell}{\partial w_j}": diff(loss(sigma(score)), w),
        r"\frac{\partial \ell}{\partial \hat{y}}": diff(loss(p), p).subs(p, sigma(score)),
        r"\frac{\partial \hat{y}}{\partial z}": sigma_prime(score),
        r"\frac{\partial z}{\partial w_j}": diff(score, w),
    },
    "two-routes": {
        "x": x,
        "y": y,
        "v": v,
        "u": u,
        "h": sigma(u),
        r"\sigma'": sigma_prime,
        r"\hat{y}": sigma(network(u)),
        r"\frac{\partial z}{\partial u}": diff(network(t), t).subs(t, u),
        r"\frac{\partial \ell}{\partial w}": diff(loss(sigma(network(u))), w),
    },
}
