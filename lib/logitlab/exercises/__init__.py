"""The book's exercises, and `check`, which marks an answer. Needs NumPy only."""

from logitlab.exercises.checker import Result, check

__all__ = ["Result", "check"]
