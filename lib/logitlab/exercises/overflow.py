"""Notice an overflow inside an answer. NumPy cannot: in a browser it gives no warnings."""

from collections.abc import Callable
from typing import Any

import numpy as np

# These return a plain array whatever they are given.
FORGETFUL = {name: getattr(np, name) for name in ("array", "asarray", "where")}
EXP = np.exp  # which has to be watched even when it is given one number


def _finite(value: Any) -> Any:
    return np.isfinite(np.asanyarray(value).astype(complex))


def call_watching(answer: Callable[..., Any], arguments: Any, overflows: list[str]) -> Any:
    """Call `answer`, and list each operation that makes inf or nan out of finite numbers."""

    class Watched(np.ndarray):
        """An array that looks at each result that it takes part in, and passes the habit on."""

        def __array_ufunc__(  # type: ignore[override]
            self, ufunc: Any, method: Any, *inputs: Any, **options: Any
        ) -> Any:
            inputs = tuple(map(plain, inputs))
            options = {name: plain(option) for name, option in options.items()}
            was_finite = all(_finite(part).all() for part in inputs)
            result = getattr(ufunc, method)(*inputs, **options)
            computed = _finite(result) | np.logical_not(options.get("where", True))
            if was_finite and not computed.all():
                overflows.append(ufunc.__name__)
            return watched(result)

    def watched(value: Any) -> Any:
        return value.view(Watched) if isinstance(value, np.ndarray) else value

    def plain(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(plain, value))
        return value.view(np.ndarray) if isinstance(value, Watched) else value

    def watching(function: Callable[..., Any]) -> Callable[..., Any]:
        return lambda *given, **options: watched(function(*given, **options))

    vars(np).update({name: watching(function) for name, function in FORGETFUL.items()})
    vars(np)["exp"] = lambda z, *rest, **options: EXP(np.asarray(z), *rest, **options)
    try:
        return plain(answer(*map(watched, arguments)))
    finally:
        vars(np).update(FORGETFUL, exp=EXP)
