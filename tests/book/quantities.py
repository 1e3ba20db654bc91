"""Hold the numbers in a piece of prose to the numbers in its code."""

import ast
import math
import re
from dataclasses import dataclass, field

NUMBER = re.compile(r"(?<![\w.])(?:\d{1,3}(?:,\d{3})+(?!\d)|\d[\d_]*)(?:\.\d+)?(?:e[-+]?\d+)?")
NOT_QUANTITIES = re.compile(
    r"<!--.*?-->|\$\$.*?\$\$|\]\(.*?\)|^#+ [^\n]*|\[\d+\. "  # marks, displays, links, headings
    r"|(?i:figures?|exercises?|chapters?|python) [\d.]+(?:(?:,| and| to) [\d.]+)*"
    r"|(?:\d+ January )?\b(?:19|20)\d\d\b|\*,? \d+\(\d+\)(?:: e\d+)?"  # years and citations
    r"|30 to 45 minutes|(?:\d+ ?\\times ?)?10\^(?:\{.*?\}|\d)",
    re.DOTALL | re.MULTILINE,
)
OPT_OUT = re.compile(r"<!-- unchecked: (.*?) -->", re.DOTALL)


@dataclass
class Evidence:
    printed: set[float] = field(default_factory=set)  # the text may round these
    used: set[float] = field(default_factory=set)  # and must give these exactly
    counts: set[float] = field(default_factory=set)  # these back whole numbers alone


@dataclass(frozen=True)
class Quantity:
    typed: str  # such as "0.25", "1,000" or "87%"
    context: str

    @property
    def places(self):
        return len(self.typed.removesuffix("%").partition(".")[2])

    @property
    def value(self):
        return float(self.typed.removesuffix("%").replace(",", ""))

    @property
    def is_whole(self):
        return not self.places and not self.typed.endswith("%")

    @property
    def may_be_rounded(self):
        """Nearly any table holds something that rounds to 0.2, so one digit must be exact."""
        return len(re.sub(r"\D", "", self.typed).lstrip("0")) > 1

    def is_backed_by(self, evidence):
        exact = evidence.printed | evidence.used | (evidence.counts if self.is_whole else set())
        rounded = evidence.printed if self.may_be_rounded else set()
        half_a_digit = 0.5000005 * 10**-self.places
        return any(
            any(math.isclose(self.value, other * scale, rel_tol=1e-15) for other in exact)
            or any(abs(self.value - other * scale) <= half_a_digit for other in rounded)
            for scale in ([1, 100] if self.typed.endswith("%") else [1])
        )


def quantities(text):
    """Yield every decimal, percentage, and whole number above 10."""
    text = NOT_QUANTITIES.sub(" ", text.replace("{,}", ",").replace(r"\%", "%"))
    for found in NUMBER.finditer(text):
        typed = f"{found[0]}%" if text[found.end() :].startswith("%") else found[0]
        quantity = Quantity(typed, text[max(0, found.start() - 40) : found.end() + 20])
        if not quantity.is_whole or quantity.value > 10:
            yield quantity


def opted_out(text):
    return {typed for mark in OPT_OUT.findall(text) for typed in mark.split()}


def faults(text, evidence):
    unbacked = [quantity for quantity in quantities(text) if not quantity.is_backed_by(evidence)]
    excused = opted_out(text)
    return [
        f"No code gives {quantity.typed} in {quantity.context!r}. Correct it, print it, assert "
        f"it, or put <!-- unchecked: {quantity.typed} --> beside it."
        for quantity in unbacked
        if quantity.typed not in excused
    ] + [
        f"Take {typed} out of <!-- unchecked: … -->, which it no longer needs."
        for typed in sorted(excused - {quantity.typed for quantity in unbacked})
    ]


def numbers_in(text):
    return {float(number.replace(",", "")) for number in NUMBER.findall(text)}


def literals(node):
    """Return the numbers that code computes with: not those of comments, strings or drawing."""
    if isinstance(node, ast.FunctionDef) and node.name.startswith("draw"):
        return set()
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        return {node.value}
    return set().union(*map(literals, ast.iter_child_nodes(node)))
