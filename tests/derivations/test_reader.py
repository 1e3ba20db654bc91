import pytest
import sympy

from tests.derivations.displays import Display
from tests.derivations.reader import Unreadable, agree, read
from tests.derivations.test_derivations import fault_of

y, p = sympy.symbols("y p", positive=True)
z = sympy.Symbol("z", real=True)
NAMES = {"y": y, r"\hat{y}": p, "z": z}


@pytest.mark.parametrize(
    "tex, expected",
    [
        (r"y(1-y)^2", y * (1 - y) ** 2),
        (r"y^2(1-y)", y**2 * (1 - y)),
        (r"-z^2", -(z**2)),
        (r"2(y - \hat{y})\,\hat{y}\left(1 - \hat{y}\right)", 2 * (y - p) * p * (1 - p)),
        (r"-y \log \hat{y} - (1-y)\log(1-\hat{y})", -y * sympy.log(p) - (1 - y) * sympy.log(1 - p)),
        (r"e^z(1 + e^{-z})^{-2}", sympy.exp(z) / (1 + sympy.exp(-z)) ** 2),
        (r"\frac{d}{dz}\left(\log(\sigma(z))\right) \cdot y", y / (1 + sympy.exp(z))),
        (r"\frac{\partial}{\partial \hat{y}}\left(\hat{y}^2\right) - 1", 2 * p - 1),
    ],
)
def test_reads_as_a_person_would(tex, expected):
    assert agree(read(tex, NAMES), expected)
    assert not agree(read(tex, NAMES), -expected)


@pytest.mark.parametrize("tex", [r"\sum_i y", "y_i", "q", "y +", "y) - 1", r"\sigma", r"y \pm z"])
def test_refuses_what_it_cannot_read(tex):
    with pytest.raises(Unreadable):
        read(tex, NAMES)


@pytest.mark.parametrize(
    "kind, tex, code, complaint",
    [
        (None, "a = b", "", "Mark this"),
        ("stated", "a = b = c", "", "chain of steps"),
        ("stated", r"\begin{aligned} a &= b \end{aligned}", "", "chain of steps"),
        ("checked below", "a = b", "print(a)", "asserts nothing"),
        ("checked below", "a = -b", "assert a == b", "has changed"),
    ],
)
def test_an_unchecked_display_is_a_fault(kind, tex, code, complaint):
    mark = Display(None, None, "a = b", "").fingerprint
    assert complaint in fault_of(Display(kind, mark, tex, code))
