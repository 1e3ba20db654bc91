"""Turn TeX into MathML that browsers draw alike, and that wraps on a phone."""

from functools import cache

from bs4 import BeautifulSoup, Tag
from math_core import LatexToMathML

CONVERTER = LatexToMathML(fancy_error=False)

OPENING, CLOSING = set("([{⟨"), set(")]}⟩")
RELATIONS, SIGNS, PRODUCTS = set("=≈≠<>≤≥←→⟶"), set("+−±"), set("×⋅⊙")
WIDE_SPACES = {"1em", "2em"}
SCRIPTED = ("msub", "msup", "msubsup")
TALL = "mfrac, mtable, msqrt, mroot, munder, munderover, [minsize]"
PHONE_LINE_EMS = 15.5


@cache
def to_mathml(tex: str, display: bool) -> str:
    """Return one `math` element, or several if a phone needs places to break the line."""
    markup = CONVERTER.convert_with_local_state(tex, displaystyle=display)
    math = BeautifulSoup(markup, "html.parser").select("math")[0]
    _even_out(math)
    # `\displaystyle` wraps the whole formula in a row, which could not be cut.
    for row in math.select(":scope > mrow[displaystyle]:only-child"):
        math["displaystyle"] = row["displaystyle"]
        row.unwrap()
    lines = _lines(_children(math), [WIDE_SPACES, RELATIONS, SIGNS, PRODUCTS])
    for first, *_ in lines[1:]:
        if first.name == "mo":
            first["form"] = "infix"  # or it would be spaced as the sign of a number
    opening = str(math).partition(">")[0]
    return "<wbr>".join(f"{opening}>{''.join(map(str, line))}</math>" for line in lines)


def _even_out(math: Tag) -> None:
    for operator in math.select("mo"):
        # Chromium gives a bracket that may stretch the width of its largest size.
        row = operator.parent
        if operator.text in OPENING | CLOSING and row and not row.select(TALL):
            operator["stretchy"] = "false"
        # Firefox draws these as large as a sum.
        if operator.text in ("⊙", "⊕", "⊗"):
            operator["largeop"] = "false"
    # Chromium ignores this element, so maths.css draws its lines.
    for enclosed in math.select("menclose"):
        enclosed.name, enclosed.attrs = "mrow", {"class": enclosed["notation"]}


def _lines(items: list[Tag], breaks: list[set[str]]) -> list[list[Tag]]:
    """Fill a phone's lines, breaking at the first kind of operator where that is enough."""
    if not breaks or _width(items) <= PHONE_LINE_EMS:
        return [items]
    lines: list[list[Tag]] = []
    for term in _terms(items, breaks[0]):
        first, *rest = _lines(term, breaks[1:])
        if lines and _width(lines[-1] + first) <= PHONE_LINE_EMS:
            first = lines.pop() + first
        lines += [first, *rest]
    return lines


def _terms(items: list[Tag], operators: set[str]) -> list[list[Tag]]:
    """Cut before each of `operators` that has two operands and is outside brackets."""
    terms: list[list[Tag]] = [[]]
    depth = 0
    for item in items:
        symbol = _symbol(item)
        depth += (symbol in OPENING) - (symbol in CLOSING)
        is_binary = item.get("lspace") != "0" and _width(terms[-1]) > 0
        if symbol in operators and depth == 0 and is_binary:
            terms.append([])
        terms[-1].append(item)
    return terms


def _symbol(item: Tag) -> str:
    """Return a space's width, or else the item's text without its scripts."""
    if item.name in SCRIPTED:
        return _children(item)[0].text
    return str(item.get("width", item.text))


def _width(items: list[Tag]) -> float:
    """Estimate the width of a row, in ems."""
    total = 0.0
    for item in items:
        parts = [_width([child]) for child in _children(item)]
        if item.name in ("mfrac", "mover", "munder", "munderover", "mtable"):
            total += max(parts, default=0) + 0.4 * (item.name == "mfrac")
        elif item.name in SCRIPTED:
            total += parts[0] + 0.6 * max(parts[1:])
        elif _symbol(item) in WIDE_SPACES:
            total += 2
        elif item.text in RELATIONS | SIGNS | {"⊙", "×", "∑", "∏"}:
            total += 1.3
        else:
            total += sum(parts) if parts else 0.52 * len(item.text)
    return total


def _children(tag: Tag) -> list[Tag]:
    return list(tag.find_all(recursive=False))
