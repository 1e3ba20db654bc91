"""The solver that the chapters of Logit Lab share. It needs NumPy and nothing else."""

from logitlab.classroom import fit_logistic_regression
from logitlab.descent import DescentPath, gradient_descent
from logitlab.fitting import FittedModel, SeparationError, fit
from logitlab.functions import add_bias, logit, sigmoid, sigmoid_derivative
from logitlab.losses import bce_gradient, bce_hessian, bce_loss, mse_gradient, mse_loss

__all__ = [
    "DescentPath",
    "FittedModel",
    "SeparationError",
    "add_bias",
    "bce_gradient",
    "bce_hessian",
    "bce_loss",
    "fit",
    "fit_logistic_regression",
    "gradient_descent",
    "logit",
    "mse_gradient",
    "mse_loss",
    "sigmoid",
    "sigmoid_derivative",
]
