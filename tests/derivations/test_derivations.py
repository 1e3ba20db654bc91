"""Every displayed formula is checked from the LaTeX on the page, or says why it is not."""

import ast
import re

import pytest

from tests.assertions import cannot_fail
from tests.derivations.displays import displays, meanings_of, wrong_steps
from tests.pages import NOTEBOOKS, each_notebook, prose

each_chain = pytest.mark.parametrize(
    "path, chain",
    [
        pytest.param(path, display, id=f"{path.stem}-{display.name}")
        for path in NOTEBOOKS
        for display in displays(path)
        if display.kind == "chain"
    ],
)


@each_chain
def test_every_step_equals_the_left_side(path, chain):
    assert wrong_steps(chain.sides, meanings_of(path)[chain.name]) == []


@each_chain
def test_a_negated_result_would_be_caught(path, chain):
    # Fails for meanings that make both sides vanish, and so would let anything through.
    left, *_, last = chain.sides
    wrong = "1" if last.strip() == "0" else f"-({last})"
    assert wrong_steps([left, wrong], meanings_of(path)[chain.name])


@each_notebook
def test_no_display_escapes(path):
    assert set(re.findall(r"\\begin\{(\w+\*?)\}", prose(path))) <= {"aligned", "pmatrix", "cases"}
    assert not re.search(r"(?<!\\)\\\[", prose(path)), "Display maths goes between $$ and $$."
    faults = [f"{fault}\n{d.tex}" for d in displays(path) if (fault := fault_of(d))]
    assert not faults, "\n".join(faults)


def fault_of(display):
    if display.kind == "chain":
        return None
    without_scripts = re.sub(r"_\{[^{}]*\}", "", display.tex)
    statements = re.split(r"\\qq?uad|\\quad", without_scripts)
    if "aligned" in display.tex or any(statement.count("=") > 1 for statement in statements):
        return "A chain of steps needs the mark <!-- chain: its-name -->."
    if display.kind == "checked below":
        return fault_of_check(display)
    if display.kind != "stated":
        return f"Mark this as a chain, or as 'checked below' or 'stated': {display.fingerprint}."
    if display.name != display.fingerprint:
        return (
            f"This formula has changed. Verify it, then change its mark to {display.fingerprint}."
        )
    return None


def fault_of_check(display):
    choices = {
        mark: f"<!-- checked below: {mark} --> for {ast.unparse(assertion)}"
        for mark, assertion in display.possible_checks.items()
        if not cannot_fail(assertion.test)
    }
    if not choices:
        return "The next code cell asserts nothing that could fail."
    if display.name not in choices:
        advice = "This formula or its assertion has changed. Copy the mark of one that checks it:"
        return "\n".join([advice, *choices.values()])
    return None


@each_notebook
def test_each_chain_has_meanings_and_none_is_left_over(path):
    names = {display.name for display in displays(path) if display.kind == "chain"}
    assert names == set(meanings_of(path)), "see tests/derivations/meanings/"
