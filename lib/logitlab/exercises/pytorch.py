"""What the book does on a machine that has no PyTorch."""

import importlib
import re
import symtable
import sys
from functools import cache
from typing import Any

from logitlab.claims import book_claim

CURE = (
    "To install it, run `python run.py pytorch` in the project's folder, or `%pip install torch` "
    "in a notebook, and then restart the kernel. There is none for Intel Macs or Windows on ARM: "
    "there, use Google Colab or another computer for these parts."
)
IMPORT = re.compile(r"^\s*(import|from) torch\b", re.MULTILINE)


@cache
def trouble() -> str:
    """Say why PyTorch cannot be used, or return "" if it can."""
    try:
        importlib.import_module("torch")
    except (ImportError, OSError) as error:  # on Windows, a missing DLL is an OSError
        if isinstance(error, ModuleNotFoundError) and error.name == "torch":
            return "PyTorch is not installed."
        return f"PyTorch is installed, but does not start ({error})."
    return ""


def skip_cells_if_missing(shell: Any) -> None:
    """Without PyTorch, have IPython's `shell` say so in place of each error that follows."""
    if not trouble():
        return
    print(
        f"{trouble()} The cells that need it will say so, and the rest will run. The book's "
        f"website shows the results of them all.\n\n{CURE}",
        file=sys.stderr,
    )
    never_made: set[str] = set()

    def follows(error: object) -> bool:
        return isinstance(error, NameError) and error.name in never_made

    class Claim(book_claim):
        """A claim that cannot be checked has not thereby ceased to hold."""

        def __exit__(self, kind: object, error: Any, trace: Any) -> bool:
            return not follows(error) and super().__exit__(kind, error, trace)

    def explain(shell: Any, kind: type, error: Exception, *_: Any, **__: Any) -> None:
        cell = shell.user_ns["In"][-1]
        if follows(error):
            print("This cell needs PyTorch: see the top of the notebook.", file=sys.stderr)
        elif not isinstance(error, NameError) and IMPORT.search(cell):
            print(f"This cell needs PyTorch. {trouble()} {CURE}", file=sys.stderr)
        else:
            return shell.showtraceback()
        names = symtable.symtable(cell, "cell", "exec").get_symbols()
        never_made.update(n.get_name() for n in names if n.is_assigned() or n.is_imported())

    shell.user_ns["book_claim"] = Claim
    shell.set_custom_exc((ImportError, OSError, NameError), explain)
