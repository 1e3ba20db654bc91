"""Write a MathML formula as a line of plain text, for a search result's excerpt."""

import re
from functools import cache
from unicodedata import normalize

from bs4 import BeautifulSoup, Tag

LONGEST = 40
LEFT_OUT = "[formula]"
SPACED = set("=≠≈<>≤≥+−±×→←")
ACCENTS = {"ˆ": "\u0302", "^": "\u0302", "¯": "\u0304", "‾": "\u0304", "˜": "\u0303"}
RAISED = dict(zip("0123456789−⊤T′″∗*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀᵀ′″**", strict=True))
LOWERED = dict(zip("0123456789ijkmnt", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₘₙₜ", strict=True))


@cache
def plain(mathml: str) -> str:
    formula = BeautifulSoup(mathml, "html.parser")
    text = re.sub("^− ", "−", " ".join(_text(formula).split()))
    is_readable = len(text) <= LONGEST and not formula.find("mtable")
    return normalize("NFC", text) if is_readable else LEFT_OUT


def _text(node: Tag) -> str:
    parts = [_text(child) for child in node.children if isinstance(child, Tag)]
    match node.name, parts:
        case "annotation" | "mphantom", _:
            return ""
        case "mspace", _:
            return " " if node.get("width") else ""
        case "mo", _:
            return _operator(node)
        case "mi" | "mn" | "mtext", _:
            # Bold and italic letters become ordinary ones, which every font has.
            return re.sub("[𝐀-𝟿]", lambda letter: normalize("NFKC", letter[0]), node.get_text())
        case "mfrac", [above, below]:
            return f"{_grouped(above)}/{_grouped(below)}"
        case "msqrt", _:
            return f"√{_grouped(''.join(parts))}"
        case "mover", [base, accent] if accent in ACCENTS:
            return base + ACCENTS[accent]
        case "msup" | "mover", [base, high]:
            return base + _script(high, RAISED, "^")
        case "msub" | "munder", [base, low]:
            return base + _script(low, LOWERED, "_")
        case "msubsup" | "munderover", [base, low, high]:
            return base + _script(low, LOWERED, "_") + _script(high, RAISED, "^")
    return "".join(parts)


def _operator(node: Tag) -> str:
    sign = node.get_text()
    if sign == "\N{FUNCTION APPLICATION}":
        following = node.find_next_sibling()
        return "" if following and following.get_text().startswith("(") else " "
    if sign in SPACED and node.get("lspace") != "0":
        return f" {sign} "
    return ", " if sign == "," else sign


def _script(text: str, small: dict[str, str], sign: str) -> str:
    if set(text) <= set(small):
        return "".join(small[character] for character in text)
    return sign + _grouped(text)


def _grouped(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"[\d.]+|[∂d√]?\w[\u0300-\u036f₀-ₜᵢⱼ²]*", text) else f"({text})"
