r"""Read a displayed chain of steps, and lay it out so that it fits a phone.

A chain is an `aligned` block with one step and its reason to a line:

    left &= step && \text{reason} \\
         &= step && \text{reason}
"""

import re
from dataclasses import dataclass

ALIGNED = re.compile(r"\$\$\s*\\begin\{aligned\}(?P<body>.*?)\\end\{aligned\}\s*\$\$", re.DOTALL)
ROW = re.compile(r"(?P<left>[^&]*)&=(?P<step>[^&]+)&&(?P<reason>[^&]+)")
WORDS = re.compile(r"\\text\{([^{}]*)\}")


@dataclass(frozen=True)
class Chain:
    left: str
    steps: list[str]
    reasons: list[str]


def read_chain(body: str) -> Chain:
    """Split the inside of an `aligned` block, or raise `ValueError` if it is not a chain."""
    rows = []
    for index, line in enumerate(re.split(r"\\\\(?:\[\w+\])?", body)):
        row = ROW.fullmatch(line.strip())
        if not row or bool(row["left"].strip()) != (index == 0):
            raise ValueError(
                f"Cannot read {line.strip()!r}. Write each line as '&= step && \\text{{reason}}', "
                "with a left side on the first line only."
            )
        rows.append(row)
    steps, reasons = ([row[part].strip() for row in rows] for part in ("step", "reason"))
    return Chain(rows[0]["left"].strip(), steps, reasons)


def lay_out_chains(markdown: str) -> str:
    """Replace each chain by a grid of formulas and words. One TeX block could not wrap."""
    return ALIGNED.sub(lambda block: _grid(read_chain(block["body"])), markdown)


def _grid(chain: Chain) -> str:
    cells = [_cell("left", _formula(chain.left))]
    for step, reason in zip(chain.steps, chain.reasons, strict=True):
        cells += [_cell("step", _formula("{}= " + step)), _cell("reason", _sentence(reason))]
    return '<div class="chain">\n' + "".join(cells) + "</div>\n"


def _cell(kind: str, markdown: str) -> str:
    return f'<div class="{kind}">\n\n{markdown}\n\n</div>\n'


def _formula(tex: str) -> str:
    return f"$\\displaystyle {' '.join(tex.split())}$"


def _sentence(reason: str) -> str:
    r"""Turn `\text{words } maths` into `words $maths$`."""
    pieces = WORDS.split(reason)
    pieces[::2] = [f"${tex.strip()}$" if tex.strip() else "" for tex in pieces[::2]]
    return "".join(pieces)
