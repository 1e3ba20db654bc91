"""Exercises for chapter 5, PyTorch. Those that need it import it late; the rest use NumPy alone."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from logitlab import add_bias, bce_gradient, sigmoid
from logitlab.exercises.exercise import Case, FunctionExercise, Mistake, NumberExercise
from logitlab.functions import Floats

Answer = Callable[..., Any]
Edges = list[tuple[int, int, float]]


def _tiny() -> tuple[Floats, Floats]:
    return np.array([[2.0], [-1.0], [1.0]]), np.array([1.0, 1.0, 0.0])


def _sample(rng: np.random.Generator, n: int, features: int) -> tuple[Floats, Floats]:
    return rng.normal(size=(n, features)), (np.arange(n) % 3 == 0).astype(float)


def _linear(w: Floats) -> Any:
    """Return a float64 nn.Linear that holds `w`, whose first entry is the bias."""
    import torch

    model = torch.nn.Linear(len(w) - 1, 1).double()
    model.load_state_dict({"bias": torch.tensor(w[:1]), "weight": torch.tensor(w[None, 1:])})
    return model


def _trained_weights(answer: Answer, w: Floats, X: Floats, y: Floats, *settings: float) -> Any:
    import torch

    model = answer(_linear(w), torch.tensor(X), torch.tensor(y), *settings)
    if not isinstance(model, torch.nn.Linear):
        return model
    return [model.bias.item(), *model.weight[0].tolist()]


class NeverCleared(NumberExercise):
    name = "never-cleared"
    title = "A gradient that is never cleared"
    level, kind = "warm-up", "predict"
    answer = "uncleared_weight"
    prompt = r"""
        A training loop minimises $L = w^2$ from $w = 4$, with $\eta = 0.25$. Each pass computes
        the loss, calls `.backward()` and steps against `w.grad`, but nobody calls `zero_grad`.
        Where is $w$ after three updates? Work it out on paper.
    """
    hint = """
        Make a table with three columns: the slope $2w$, what `.grad` holds once that slope has
        been added, and the new $w$.
    """
    explanation = r"""
        | Update | Slope | `.grad` | New $w$ |
        |---|---|---|---|
        | 1 | $8$ | $8$ | $2$ |
        | 2 | $4$ | $12$ | $-1$ |
        | 3 | $-2$ | $10$ | $-3.5$ |

        The answer is $-3.5$, where a correct loop would have reached $0.5$. At the third update
        the slope says to turn back, but the two old slopes outvote it, and $w$ climbs the far
        side almost to the height where it began.
    """

    @staticmethod
    def solution() -> float:
        w, grad = 4.0, 0.0
        for _ in range(3):
            grad = grad + 2 * w
            w = w - 0.25 * grad
        return w

    mistakes = [
        Mistake(0.5, "That is where a correct loop ends. Here each slope is added to the others."),
        Mistake(-1, "That is w after two updates. Take one more."),
        Mistake(-1.5, "You added only the last two slopes. The first is still in .grad as well."),
        Mistake(-8, "You added the first slope every time. Each new one is taken at the new w."),
        Mistake(10, "That is what .grad holds at the third update. Now take the step."),
    ]

    @staticmethod
    def facts() -> None:
        slopes = 2 * np.array([4, 2, -1])
        assert list(slopes.cumsum()) == [8, 12, 10] and 4 * (1 - 2 * 0.25) ** 3 == 0.5
        assert list(4 - 0.25 * slopes.cumsum().cumsum()) == [2, -1, -3.5]


def _gradient_of(loss_of: Answer) -> Answer:
    """Make an answer from a loss, written in terms of p and the predictions."""

    def answer(w: Any, X: Any, y: Any) -> Any:
        y_hat = (X @ w).sigmoid()
        loss_of(y * y_hat + (1 - y) * (1 - y_hat), y_hat).backward()
        return w.grad

    return answer


class FocalGradient(FunctionExercise):
    name = "focal-gradient"
    title = "A new loss, and no algebra"
    level, kind = "warm-up", "implement"
    answer = "focal_gradient"
    notebook_only = True
    rtol, atol = 1e-5, 1e-6
    prompt = r"""
        Let $p$ be the probability that the model gives to an example's true label. The
        **focal loss**, $\ell = -(1 - p)^2 \log p$, is a cross-entropy that pays less attention to
        examples that are already right. Write `focal_gradient(w, X, y)`, which returns the
        gradient of its mean, without differentiating anything yourself.

        All three arguments are tensors. `X` has shape `(n, d)` and includes the ones column, `y`
        has shape `(n,)`, and `w` has shape `(d,)` and was made with `requires_grad=True`.
        Begin with `import torch`, here and in the other exercises that use tensors.
    """
    hint = """
        `y * y_hat + (1 - y) * (1 - y_hat)` is $p$ for either label. Use `torch.sigmoid` and
        `torch.log`, since autograd cannot record NumPy's functions. The gradient arrives in
        `w.grad`.
    """
    explanation = """
        Only the forward pass is new. The value $p$ is used twice, in the square and in the
        logarithm, and autograd adds what comes back along the two routes: that is the product
        rule, which we never had to write. The call `.backward()` itself returns nothing, so the
        result has to be read from `w.grad`.
    """

    @staticmethod
    def solution(w: Any, X: Any, y: Any) -> Any:
        import torch

        y_hat = torch.sigmoid(X @ w)
        p = y * y_hat + (1 - y) * (1 - y_hat)
        loss = -((1 - p) ** 2 * torch.log(p)).mean()
        loss.backward()
        return w.grad

    @staticmethod
    def run(answer: Answer, w: Floats, X: Floats, y: Floats) -> Any:
        import torch

        return answer(torch.tensor(w, requires_grad=True), torch.tensor(X), torch.tensor(y))

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        data = [_tiny(), _sample(rng, 7, 2), _sample(rng, 10, 3)]
        starts = [np.array([0.5, -1.0]), rng.normal(size=3), rng.normal(size=4)]
        return [(w, add_bias(X), y) for w, (X, y) in zip(starts, data, strict=True)]

    mistakes = [
        Mistake(
            _gradient_of(lambda p, _: -((1 - p) ** 2 * p.log()).sum()),
            "This is n times too large. You summed the examples' losses, and we want their mean.",
        ),
        Mistake(
            _gradient_of(lambda p, _: ((1 - p) ** 2 * p.log()).mean()),
            "The sign is wrong. log p is negative, so the loss needs its leading minus.",
        ),
        Mistake(
            _gradient_of(lambda _, y_hat: -((1 - y_hat) ** 2 * y_hat.log()).mean()),
            "You used y_hat for p, so the labels play no part. Where y is 0, p is 1 - y_hat.",
        ),
        Mistake(
            _gradient_of(lambda p, y_hat: -((1 - y_hat) ** 2 * p.log()).mean()),
            "The logarithm is right, but the square in front needs 1 - p, and not 1 - y_hat.",
        ),
    ]


def _scaled(rows: Floats, mean_of: Floats, std_of: Floats, axis: int | None = 0) -> Floats:
    return (rows - mean_of.mean(axis=axis)) / std_of.std(axis=axis)


class HeldOutScale(FunctionExercise):
    name = "held-out-scale"
    title = "The penguin that is always average"
    level, kind = "warm-up", "find the bug"
    answer = "scale_split"
    prompt = """
        This should return the training rows and the held-out rows, in that order, ready for one
        model. Each is a NumPy array with one bird to a row, and no ones column. The result looks
        tidy, yet if the held-out birds are all heavy, they come out no heavier than average, and
        a single held-out bird comes out as `nan`. Mend it.
    """
    hint = "The weights were fitted on one scale. What must a value of 0 mean, in both arrays?"
    explanation = """
        The weights learn what to do with a bird that is so many standard deviations above the
        *training* mean. Giving the held-out rows a scale of their own changes what the numbers
        mean, and makes one bird's prediction depend on which others came with it. A lone bird is
        its own mean and has no spread, which is the $0/0$. Pooling the two sets is wrong too,
        because the held-out rows would then help to shape the model that they are meant to test.
    """

    @staticmethod
    def starter(train: Floats, test: Floats) -> tuple[Floats, Floats]:
        def standardise(rows: Floats) -> Floats:
            return (rows - rows.mean(axis=0)) / rows.std(axis=0)

        return standardise(train), standardise(test)

    @staticmethod
    def solution(train: Floats, test: Floats) -> tuple[Floats, Floats]:
        mean, std = train.mean(axis=0), train.std(axis=0)
        return (train - mean) / std, (test - mean) / std

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        birds = rng.normal([17, 4200, 45], [2, 800, 5], size=(12, 3))
        return [
            (np.array([[3000.0], [5000.0]]), np.array([[5500.0], [6500.0]])),
            (birds[:8], birds[8:]),
            (birds[:5, :2], birds[5:6, :2]),
        ]

    mistakes = [
        Mistake(starter, "The held-out rows are measured against their own mean and spread."),
        Mistake(
            lambda a, b: [_scaled(r, np.vstack([a, b]), np.vstack([a, b])) for r in (a, b)],
            "You pooled the two sets, so the held-out rows have shaped the scale. They must not.",
        ),
        Mistake(
            lambda a, b: (_scaled(a, a, a), _scaled(b, a, b)),
            "The mean is right now, but the held-out rows still use their own standard deviation.",
        ),
        Mistake(
            lambda a, b: (_scaled(a, a, a, None), _scaled(b, a, a, None)),
            "One mean serves for all the columns. Each feature needs its own, so keep axis=0.",
        ),
        Mistake(
            lambda a, b: (_scaled(a, a, a), b),
            "The held-out rows are still raw. Did you take the mean after standardising train?",
        ),
    ]


def _faulty_epoch(
    fault: str, w: Floats, X: Floats, y: Floats, order: Any, size: int, lr: float
) -> Floats:
    n = len(y)
    order = np.arange(n) if fault == "unshuffled" else order
    for first in range(0, n - n % size if fault == "short one dropped" else n, size):
        rows = order[first : first + size]
        labels = y[first : first + size] if fault == "labels unshuffled" else y[rows]
        divisor = {"by n": n, "by size": size, "summed": 1}.get(fault, len(rows))
        w = w - lr * X[rows].T @ (sigmoid(X[rows] @ w) - labels) / divisor
    return w


class MinibatchEpoch(FunctionExercise):
    name = "minibatch-epoch"
    title = "What the DataLoader does"
    level, kind = "core", "implement"
    answer = "minibatch_epoch"
    prompt = """
        Write one epoch of stochastic gradient descent in NumPy.
        `minibatch_epoch(w, X, y, order, size, lr)` deals out the row numbers in the array `order`,
        which is already shuffled, `size` at a time. For each minibatch it makes one update, on
        that minibatch's mean cross-entropy, and at the end it returns the weights. If rows are
        left over, they form a last, shorter minibatch. `X` includes the ones column.
    """
    hint = """
        `range(0, len(order), size)` gives the place where each minibatch begins. A slice that
        runs past the end of an array stops there, without an error.
    """
    explanation = """
        One array of row numbers picks from both `X` and `y`, so every row keeps its label: that
        is the job of a `TensorDataset`. Each gradient is taken at the weights that the last
        minibatch left, which is why an epoch of small batches gets further than one update on
        all the rows. And each is a mean over the rows that are really there, so the short
        minibatch estimates the same gradient as the others, only with more noise.
    """

    @staticmethod
    def solution(w: Floats, X: Floats, y: Floats, order: Any, size: int, lr: float) -> Floats:
        for first in range(0, len(order), size):
            rows = order[first : first + size]
            w = w - lr * bce_gradient(w, X[rows], y[rows])
        return w

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        (a, a_y), (b, b_y) = _tiny(), _sample(rng, 12, 2)
        return [
            (np.zeros(2), add_bias(a), a_y, np.array([2, 0, 1]), 2, 1.0),
            *(
                (rng.normal(size=3), add_bias(b), b_y, rng.permutation(12), size, 0.3)
                for size in (4, 5, 1, 20)
            ),
        ]

    mistakes = [
        Mistake(partial(_faulty_epoch, fault), hint)
        for fault, hint in {
            "unshuffled": "You take the rows as they are stored. Take their numbers from order.",
            "labels unshuffled": "X is shuffled and y is not, so the rows have lost their labels.",
            "short one dropped": "The rows left over at the end never get their update.",
            "summed": "You sum over each minibatch. Divide by its number of rows, for the mean.",
            "by n": "You divide by the number of rows in all. A minibatch takes its own mean.",
            "by size": "The last minibatch can be shorter than size. Divide by its real length.",
        }.items()
    ]


def _two_routes(w: float, v: float, x: float, y: float, through: Answer) -> Floats:
    h = sigmoid(w * x)
    return (sigmoid(v * h + w * x) - y) * np.array([through(h) * x, h])


class TwoRoutes(FunctionExercise):
    name = "two-routes"
    title = "A backward pass by hand"
    level, kind = "core", "derive"
    answer = "two_route_slopes"
    prompt = r"""
        A very small neural network has one feature $x$ and two weights, $w$ and $v$. Its forward
        pass is $u = wx$, then $h = \sigma(u)$, then $z = vh + u$, then $\hat{y} = \sigma(z)$, and
        the loss $\ell$ is the cross-entropy. Draw the graph, and walk back through it as autograd
        would. Write `two_route_slopes(w, v, x, y)`, which takes four numbers and returns
        $\partial \ell / \partial w$ and $\partial \ell / \partial v$, in that order.
    """
    hint = r"""
        Chapter 4 takes you as far back as $z$, where the slope is $\hat{y} - y$. How many arrows
        leave $u$?
    """
    explanation = r"""
        The weight $v$ reaches $z$ by one arrow, whose local slope is $h$, so
        $\partial \ell / \partial v = (\hat{y} - y)\,h$. But $u$ is used twice, once through $h$
        and once directly, and what comes back along the two routes is added.

        <!-- chain: two-routes -->
        $$
        \begin{aligned}
        \frac{\partial \ell}{\partial w}
        &= (\hat{y} - y) \cdot \frac{\partial z}{\partial u} \cdot x && \text{the chain rule} \\
        &= (\hat{y} - y) \cdot (v \cdot \sigma'(u) + 1) \cdot x && \text{add the two routes} \\
        &= (\hat{y} - y) \cdot (v h (1 - h) + 1) \cdot x && \text{the slope of the sigmoid}
        \end{aligned}
        $$

        When $h$ saturates, the first route carries almost nothing, but the 1 still lets the
        gradient through. Deep networks are given such short cuts for this reason.
    """

    @staticmethod
    def solution(w: float, v: float, x: float, y: float) -> tuple[Any, Any]:
        u = w * x
        h = sigmoid(u)
        z = v * h + u

        grad_z = sigmoid(z) - y
        grad_h = grad_z * v
        grad_u = grad_h * h * (1 - h) + grad_z
        return grad_u * x, grad_z * h

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [(0.0, 2.0, 3.0, 1.0), *((*rng.normal(size=3), y) for y in (0.0, 0.0, 1.0))]

    mistakes = [
        Mistake(
            lambda w, v, x, y: _two_routes(w, v, x, y, lambda h: v * h * (1 - h)),
            "You followed u through h, but u also goes straight into z. Add that route.",
        ),
        Mistake(
            lambda w, v, x, y: _two_routes(w, v, x, y, lambda h: 1),
            "You followed u straight into z, but u also changes h. Add that route.",
        ),
        Mistake(
            lambda w, v, x, y: _two_routes(w, v, x, y, lambda h: v + 1),
            "The route through h lacks the local slope of its sigmoid, h(1 - h).",
        ),
        Mistake(
            lambda w, v, x, y: _two_routes(w, v, x, y, lambda h: h * (1 - h) + 1),
            "The route through h lacks a local slope: h is multiplied by v on its way into z.",
        ),
        Mistake(
            lambda w, v, x, y: _two_routes(w, v, x, y, lambda h: (v * h * (1 - h) + 1) / x),
            "Your first slope stops at u. One arrow is left: the local slope of u = wx is x.",
        ),
        Mistake(
            lambda *case: TwoRoutes.solution(*case)[::-1],
            "These are the right slopes in the wrong order. The one for w comes first.",
        ),
    ]


def _faulty_training(
    model: Any, X: Any, y: Any, lr: float, epochs: int, *, clears: bool, squashes: bool
) -> Any:
    import torch

    optimiser = torch.optim.SGD(model.parameters(), lr=lr)
    for _ in range(epochs):
        z = model(X).squeeze(1)
        if clears:
            optimiser.zero_grad()
        torch.nn.BCEWithLogitsLoss()(z.sigmoid() if squashes else z, y).backward()
        optimiser.step()
    return model


class IdleLoop(FunctionExercise):
    name = "idle-loop"
    title = "One bug behind another"
    level, kind = "core", "find the bug"
    answer = "train_linear"
    notebook_only = True
    rtol, atol = 1e-5, 1e-6
    prompt = """
        This should train `model`, an `nn.Linear` with one output, by gradient descent on the mean
        cross-entropy, and return it. `X` and `y` are tensors of the right shapes and dtype. It
        raises no error, and the weights never move. Mend that, and then the fault that it was
        hiding. (The check reports a model as its weights `w`, bias first.)
    """
    hint = """
        What is in `.grad` at the moment of the step? And what does this loss expect to be given?
    """
    explanation = """
        The gradient was cleared after it had been computed and before it was used, so the
        optimiser had nothing to step against. Clearing may go anywhere in the loop except between
        those two lines. Once the weights move, the second fault shows: `BCEWithLogitsLoss`
        applies the sigmoid itself, so it must be given the scores. A loss that has begun to fall
        does not prove that the last bug is gone.
    """

    @staticmethod
    def starter(model: Any, X: Any, y: Any, lr: float, epochs: int) -> Any:
        import torch

        loss_fn = torch.nn.BCEWithLogitsLoss()
        optimiser = torch.optim.SGD(model.parameters(), lr=lr)
        for _ in range(epochs):
            output = torch.sigmoid(model(X).squeeze(1))
            loss_fn(output, y).backward()
            optimiser.zero_grad()
            optimiser.step()
        return model

    @staticmethod
    def solution(model: Any, X: Any, y: Any, lr: float, epochs: int) -> Any:
        import torch

        loss_fn = torch.nn.BCEWithLogitsLoss()
        optimiser = torch.optim.SGD(model.parameters(), lr=lr)
        for _ in range(epochs):
            output = model(X).squeeze(1)
            optimiser.zero_grad()
            loss_fn(output, y).backward()
            optimiser.step()
        return model

    @staticmethod
    def run(answer: Answer, w: Floats, X: Floats, y: Floats, lr: float, epochs: int) -> Any:
        return _trained_weights(answer, w, X, y, lr, epochs)

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [(np.zeros(2), *_tiny(), 1.0, 2), (rng.normal(size=3), *_sample(rng, 8, 2), 0.5, 6)]

    mistakes = [
        Mistake(starter, "The weights end where they began. Each step finds no gradient to use."),
        Mistake(
            partial(_faulty_training, clears=True, squashes=True),
            "The weights move now, but the sigmoid is applied twice. Where is the second one?",
        ),
        Mistake(
            partial(_faulty_training, clears=False, squashes=False),
            "The gradients pile up. The loop still needs zero_grad, in another place.",
        ),
        Mistake(
            partial(_faulty_training, clears=False, squashes=True),
            "The weights move, but the gradients pile up, and the loss is given probabilities.",
        ),
    ]


def _faulty_module(fault: str, n_features: int) -> Any:
    import torch

    class Faulty(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.b = torch.nn.Parameter(torch.full((1,), float(fault == "start")))
            self.w = torch.nn.Parameter(torch.zeros(n_features))
            zeros = torch.zeros(n_features)
            self.v = zeros if fault == "plain tensor" else torch.nn.Parameter(zeros)

        def forward(self, X: Any) -> Any:
            z = (fault != "no bias") * self.b + X @ self.w + X**2 @ self.v
            return {"sigmoid": z.sigmoid(), "column": z[:, None]}.get(fault, z)

    return Faulty()


class CurvedModule(FunctionExercise):
    name = "curved-module"
    title = "A module of your own"
    level, kind = "core", "implement"
    answer = "curved_model"
    notebook_only = True
    rtol, atol = 1e-4, 1e-5
    prompt = r"""
        A boundary can bend if each feature also has a weight on its square:
        $z = b + \sum_j w_j x_j + \sum_j v_j x_j^2$, where $b$ is the bias and $j$ runs over the
        features. Write a class for this model that inherits from `torch.nn.Module`, and have
        `curved_model(n_features)` return a new object of it, with every parameter at zero. Called
        on a `float32` tensor of shape `(n, n_features)`, with no ones column, the model gives the
        scores, in shape `(n,)`.

        The check trains your model for a few updates with `BCEWithLogitsLoss`, and then compares
        its scores.
    """
    hint = """
        Make three parameters in `__init__`. In `forward`, `X**2` squares every entry, and `@` does
        each sum.
    """
    explanation = """
        The optimiser updates whatever `model.parameters()` lists, and `nn.Parameter` is what puts
        a tensor on that list. A plain tensor would take part in the forward pass and stay at zero
        for ever, with no error. The loss and the loop needed no change for the new model. It is
        still a logistic regression, with the squares as extra features, so its loss is still
        convex.
    """

    @staticmethod
    def solution(n_features: int) -> Any:
        import torch
        from torch import nn

        class Curved(nn.Module):
            def __init__(self, n_features: int) -> None:
                super().__init__()
                self.b = nn.Parameter(torch.zeros(1))
                self.w = nn.Parameter(torch.zeros(n_features))
                self.v = nn.Parameter(torch.zeros(n_features))

            def forward(self, X: Any) -> Any:
                return self.b + X @ self.w + X**2 @ self.v

        return Curved(n_features)

    @staticmethod
    def run(answer: Answer, X: Floats, y: Floats, lr: float, updates: int) -> Any:
        import torch

        model = answer(X.shape[1])
        if not isinstance(model, torch.nn.Module):
            return model
        if any(parameter.any() for parameter in model.parameters()):
            return "a model whose parameters do not start at zero"
        rows, labels = torch.tensor(X).float(), torch.tensor(y).float()
        optimiser = torch.optim.SGD(model.parameters(), lr=lr)
        for _ in range(updates):
            optimiser.zero_grad()
            torch.nn.BCEWithLogitsLoss()(model(rows), labels).backward()
            optimiser.step()
        return model(rows)

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [(*_tiny(), 1.0, 1), (*_sample(rng, 8, 3), 0.3, 4)]

    mistakes = [
        Mistake(partial(_faulty_module, fault), hint)
        for fault, hint in {
            "plain tensor": "The squares' weights never learn. Are they in an nn.Parameter?",
            "no bias": "The bias never learns. Is it an nn.Parameter, and does forward add it?",
            "sigmoid": "Your model returns probabilities. Leave the sigmoid to the loss.",
            "column": "Your scores are a column, of shape (n, 1). They should be flat.",
            "start": "Some parameter does not start at zero. nn.Linear, for one, starts at random.",
        }.items()
    ]


def _faulty_best(pick: Answer, model: Any, X: Any, y: Any, lr: float, epochs: int) -> Any:
    """Keep the weights from update number `pick(losses)`."""
    X, y = add_bias(X.numpy()), y.numpy()
    points = [np.array([model.bias.item(), *model.weight[0].tolist()])]
    for _ in range(epochs):
        points.append(points[-1] - lr * bce_gradient(points[-1], X, y))
    losses = [np.mean(np.logaddexp(0, X @ w) - y * (X @ w)) for w in points[:-1]]
    return _linear(points[pick(losses)])


class KeepTheBest(FunctionExercise):
    name = "keep-the-best"
    title = "The saved model that moved"
    level, kind = "hard", "find the bug"
    answer = "keep_best"
    notebook_only = True
    rtol, atol = 1e-5, 1e-6
    prompt = """
        With a large learning rate the loss bounces, so the last weights need not be the best.
        This loop should return `model`, an `nn.Linear`, holding the weights that had the lowest
        of the losses that it measured. It always comes back with the last weights. Find out why,
        and mend it. (The check reports a model as its weights `w`, bias first.)
    """
    hint = """
        The optimiser changes the parameters in place. Recall chapter 1's `previous = w`. A
        tensor's `.clone()` makes a copy of it, and `copy.deepcopy`, from Python's module `copy`,
        copies a dictionary together with everything in it.
    """
    explanation = """
        A state dict holds no copy of the numbers: its tensors share their memory with the
        parameters. So `best` moved with every step, and loading it changed nothing. Copying only
        the dictionary would not help, since the new one would hold the same tensors. The chapter
        did not meet this trap because `torch.save` wrote the numbers to a file. The copy has to be
        taken before the step, while the weights are still those whose loss was measured.
    """

    @staticmethod
    def starter(model: Any, X: Any, y: Any, lr: float, epochs: int) -> Any:
        import torch

        loss_fn = torch.nn.BCEWithLogitsLoss()
        optimiser = torch.optim.SGD(model.parameters(), lr=lr)
        lowest = np.inf
        for _ in range(epochs):
            loss = loss_fn(model(X).squeeze(1), y)
            if loss.item() < lowest:
                lowest = loss.item()
                best = model.state_dict()
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
        model.load_state_dict(best)
        return model

    @staticmethod
    def solution(model: Any, X: Any, y: Any, lr: float, epochs: int) -> Any:
        from copy import deepcopy

        import torch

        loss_fn = torch.nn.BCEWithLogitsLoss()
        optimiser = torch.optim.SGD(model.parameters(), lr=lr)
        lowest = np.inf
        for _ in range(epochs):
            loss = loss_fn(model(X).squeeze(1), y)
            if loss.item() < lowest:
                lowest = loss.item()
                best = deepcopy(model.state_dict())
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
        model.load_state_dict(best)
        return model

    @staticmethod
    def run(answer: Answer, w: Floats, X: Floats, y: Floats, lr: float, epochs: int) -> Any:
        return _trained_weights(answer, w, X, y, lr, epochs)

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (np.array([-2.0, 2.0]), *_tiny(), 6.0, 3),
            (rng.normal(size=3), *_sample(rng, 10, 2), 15.0, 7),
            (rng.normal(size=3), *_sample(rng, 8, 2), 0.5, 3),
        ]

    mistakes = [
        Mistake(starter, "These are the last weights. What happens to best at each step?"),
        Mistake(
            partial(_faulty_best, lambda losses: np.argmin(losses) + 1),
            "These are the weights one update after the best. Take the copy before the step.",
        ),
        Mistake(
            partial(_faulty_best, lambda losses: 0),
            "These are the starting weights. Take a new copy whenever the loss sets a record.",
        ),
    ]


def _faulty_parts(model: Any, parts: Any, *, share: Answer, clears: str = "once") -> Any:
    import torch

    sizes = [len(y) for _, y in parts]
    if clears == "once":
        model.zero_grad()
    for X, y in parts:
        if clears == "always":
            model.zero_grad()
        (share(len(y), sizes) * torch.nn.BCEWithLogitsLoss()(model(X).squeeze(1), y)).backward()
    return model


def _share_of_rows(size: int, sizes: list[int]) -> float:
    return size / sum(sizes)


class GradientInParts(FunctionExercise):
    name = "gradient-in-parts"
    title = "Adding up on purpose"
    level, kind = "hard", "implement"
    answer = "gradient_in_parts"
    notebook_only = True
    rtol, atol = 1e-5, 1e-6
    prompt = """
        Suppose that the data is too large to go through the model at once, and we still want the
        exact gradient. In `gradient_in_parts(model, parts)`, `model` is an `nn.Linear` with one
        output, fresh from an earlier update, and `parts` is a list of pairs of tensors `(X, y)`,
        of shapes `(rows, features)` and `(rows,)`. The parts differ in size.

        Give the model one part at a time. Return it with its weights unchanged, and with its
        parameters' `.grad` holding the gradient of the mean cross-entropy over all the rows, and
        nothing else. (The check reports that gradient bias first.)
    """
    hint = """
        `BCEWithLogitsLoss` gives the mean over one part. What must you multiply each part's mean
        by, so that the results add up to the mean over all the rows?
    """
    explanation = """
        A part's mean times its number of rows is its total loss, and the totals, divided by $n$,
        add up to $L$. So each part's mean counts in proportion to its size. A plain average of
        the means would give a row in a small part more say than a row in a large one.

        The gradient of a sum is the sum of the gradients, and `.grad` does that adding for us, so
        we clear it once, before the loop. Calling `.backward()` inside the loop lets PyTorch throw
        away each part's graph before it records the next, which is what saves the memory.
    """

    @staticmethod
    def solution(model: Any, parts: Any) -> Any:
        import torch

        loss_fn = torch.nn.BCEWithLogitsLoss()
        n = sum(len(y) for _, y in parts)
        model.zero_grad()
        for X, y in parts:
            loss = loss_fn(model(X).squeeze(1), y) * len(y) / n
            loss.backward()
        return model

    @staticmethod
    def run(answer: Answer, w: Floats, X: Floats, y: Floats, part_sizes: list[int]) -> Any:
        import torch

        model, seen = _linear(w), [0]
        for parameter in model.parameters():
            parameter.grad = torch.ones_like(parameter)
        model.register_forward_pre_hook(lambda _, inputs: seen.append(len(inputs[0])))
        pieces = [torch.tensor(array).split(part_sizes) for array in (X, y)]
        model = answer(model, list(zip(*pieces, strict=True)))
        if not isinstance(model, torch.nn.Linear):
            return model
        if max(seen) > max(part_sizes):
            return "a model that was given several parts at once"
        if model.bias.grad is None or model.weight.grad is None:
            return "a model with nothing in .grad"
        return [model.bias.grad.item(), *model.weight.grad[0].tolist()]

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (np.array([0.5, -1.0]), *_tiny(), [2, 1]),
            (rng.normal(size=3), *_sample(rng, 11, 2), [3, 7, 1]),
        ]

    mistakes = [
        Mistake(
            partial(_faulty_parts, share=lambda size, sizes: 1),
            "You added the parts' means as they are. Scale each by its share of the rows.",
        ),
        Mistake(
            partial(_faulty_parts, share=lambda size, sizes: 1 / len(sizes)),
            "That is the mean of the parts' means. A larger part should count for more.",
        ),
        Mistake(
            partial(_faulty_parts, share=lambda size, sizes: size),
            "That is the gradient of the summed loss. Divide by the number of rows in all.",
        ),
        Mistake(
            partial(_faulty_parts, share=_share_of_rows, clears="never"),
            "The earlier update left its gradient in .grad, and yours was added to it.",
        ),
        Mistake(
            partial(_faulty_parts, share=_share_of_rows, clears="always"),
            "Only the last part is left. Clearing inside the loop throws the others away.",
        ),
    ]


def _faulty_walk(fault: str, n_values: int, edges: Edges) -> Floats:
    grad = np.zeros(n_values)
    grad[-1] = fault != "no start"
    for source, result, slope in edges if fault == "forwards" else edges[::-1]:
        arriving = slope if fault == "local only" else grad[result] * slope
        grad[source] = arriving if fault == "overwrites" else grad[source] + arriving
    return grad


class WalkBack(FunctionExercise):
    name = "walk-back"
    title = "Autograd in a few lines"
    level, kind = "hard", "implement"
    answer = "walk_back"
    prompt = """
        Write the backward pass for any graph, in NumPy. A forward pass has made `n_values`
        values, numbered from 0, and the last is the loss. Its record is the list `edges`, with one
        entry `(source, result, slope)` for each input of each operation, in the order in which
        the operations ran. An entry says that value number `result` was computed from value
        number `source`, with that local slope. For $c = ab$ at $a = 2$ and $b = 5$, the record is
        `[(0, 2, 5.0), (1, 2, 2.0)]`.

        `walk_back(n_values, edges)` returns an array of `n_values` numbers: the derivative of the
        loss with respect to each value, itself included. Visit each edge only once.
    """
    hint = """
        One entry of the answer is known before you start. An edge can pass a gradient back to its
        source only when the gradient of its result is complete. Which order makes sure of that?
    """
    explanation = """
        The derivative of the loss with respect to itself is 1. A value is always made before it
        is used, so in reverse order we meet all of its uses before the edges that made it, and by
        then its gradient is complete. Multiplying by the local slope is the chain rule, and `+=`
        adds the routes. A value that the loss does not depend on keeps its 0.

        This is the heart of autograd, and it shows why the method is cheap. One visit to each
        edge gives the slope for every weight, where finite differences need two whole forward
        passes for each.
    """

    @staticmethod
    def solution(n_values: int, edges: Edges) -> Floats:
        grad = np.zeros(n_values)
        grad[-1] = 1
        for source, result, slope in reversed(edges):
            grad[source] += grad[result] * slope
        return grad

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        links = [(0, 2), (1, 2), (2, 3), (0, 4), (3, 5), (2, 5), (5, 6), (1, 6)]
        return [
            (3, [(0, 1, 2.0), (1, 2, 3.0)]),
            (3, [(0, 1, 2.0), (1, 2, 3.0), (0, 2, 4.0)]),
            (3, [(0, 1, 3.0), (0, 1, 3.0), (1, 2, -2.0)]),  # a value multiplied by itself
            (7, [(source, result, round(rng.normal(), 2)) for source, result in links]),
        ]

    mistakes = [
        Mistake(partial(_faulty_walk, fault), hint)
        for fault, hint in {
            "no start": "Everything is 0. What is the slope of the loss with respect to itself?",
            "forwards": "You read the record forwards, so gradients are used before they arrive.",
            "overwrites": "A value that is used twice keeps only one route. Add them together.",
            "local only": "Those are local slopes. Multiply each by the gradient of its result.",
        }.items()
    ]
