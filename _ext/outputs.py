"""Mark up printed output, so that a narrow screen can wrap its sentences and fold its tables.

The text itself is unchanged. _static/outputs.css does the wrapping and the folding.
"""

import re
from collections.abc import Iterator
from html import escape, unescape
from itertools import groupby, pairwise
from typing import Any

from sphinx.application import Sphinx

PHONE_COLUMNS = 45
PLAIN_OUTPUT = re.compile(
    r'(<div class="output [^"]*"><div class="highlight"><pre><span></span>)([^<]*)'
)
# From the opening of an array's first row to the line that closes it.
MATRIX = re.compile(r"^.*\[\[.*(?<!\]\])(?:\n+ +[-\[\d.].*)+", re.MULTILINE)
SMALL_NUMBER = re.compile(r"[\d.]+e-\d+")  # a browser would break it at the minus sign
PADDING = re.compile(r"(?<=\S)  +(?=\S)")


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("html-page-context", mark_outputs)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def mark_outputs(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    body = context.get("body", "")
    context["body"] = PLAIN_OUTPUT.sub(lambda found: found[1] + marked(unescape(found[2])), body)


def marked(text: str) -> str:
    """Return `text` as HTML, with a span for each sentence and each table."""
    return "".join(_blocks(text.splitlines(keepends=True)))


def _blocks(lines: list[str]) -> Iterator[str]:
    while lines:
        if matrix := MATRIX.match("".join(lines)):
            count = matrix[0].count("\n") + 1
            yield _span("".join(lines[:count]), "printed-table")
        elif (count := _rows_at_start(lines)) > _rows_at_start(lines[1:]):
            yield f'<span class="printed-table">{"".join(_parts(lines[:count]))}</span>'
        else:
            count = 1  # no table starts here, or one that starts on the next line goes further
            sentence = _span(lines[0], "sentence")
            yield SMALL_NUMBER.sub(lambda number: _span(number[0], "text-nowrap"), sentence)
        lines = lines[count:]


def _rows_at_start(lines: list[str]) -> int:
    """Count the first lines that keep to the same columns, or return 1 if there are none."""
    count = 1
    while count < len(lines) and _is_table(lines[: count + 1]):
        count += 1
    return count


def _is_table(rows: list[str]) -> bool:
    edges = _column_edges(rows)
    if not edges or any(len(row.rstrip()) <= edges[0] for row in rows):
        return False
    return _belongs(rows[0], rows[1:]) and _belongs(rows[-1], rows[:-1])


def _belongs(line: str, rows: list[str]) -> bool:
    """A line with no padding is a row only if it fills every column. Otherwise it is a sentence."""
    if PADDING.search(_solid(line)):
        return True
    edges = _column_edges(rows)
    reaches = len(line.rstrip()) > max(edges, default=0)
    return reaches and len(_column_edges([line, *rows])) == len(edges)


def _column_edges(rows: list[str]) -> list[int]:
    """Return where each column but the last ends: at a gap in every row, which some row pads."""
    rows = [_solid(row).rstrip() for row in rows]
    padded = {i for row in rows for gap in PADDING.finditer(row) for i in range(*gap.span())}
    places = range(max(map(len, rows)))
    runs = groupby(places, lambda i: all(row[i : i + 1] in " " for row in rows))
    gaps = [list(run) for blank, run in runs if blank]
    return [gap[0] for gap in gaps if gap[0] and padded.intersection(gap)]


def _solid(row: str) -> str:
    """Fill in each printed vector, which is one cell however it is spaced."""
    return re.sub(r"\[.*?\]", lambda vector: "#" * len(vector[0]), row)


def _parts(rows: list[str]) -> Iterator[str]:
    """Cut each row into parts that fit a phone. Later parts repeat the first column there."""
    edges = _column_edges(rows)
    # A gap of one space may lie within a heading or a name, so wider gaps are better cuts.
    wide = [edge for edge in edges if all(row[edge : edge + 2].strip() == "" for row in rows)]
    edges = [*(wide or edges), max(len(row.rstrip()) for row in rows)]
    names, hang = edges[0], min(edges[0] + 2, PHONE_COLUMNS // 2)
    if edges[-1] <= PHONE_COLUMNS:
        yield escape("".join(rows))
        return
    cuts = [names]
    for start, end in pairwise(edges):
        if start > cuts[-1] and names + end - cuts[-1] > PHONE_COLUMNS:
            cuts.append(start)
    for index, row in enumerate(rows):
        for part, (start, end) in enumerate(pairwise([*cuts, edges[-1]])):
            text = row[start if part else 0 : end if end < edges[-1] else None]
            repeated = row[:names] if part and text.strip() else ""
            kinds = ["opens"] * (part > 0 and index == 0)
            kinds += ["wraps"] * (names + end - start > PHONE_COLUMNS)
            yield (
                f'<span class="{" ".join(kinds)}" data-part="{escape(repeated)}" '
                f'style="--part:{part};--hang:{hang}ch">{escape(text)}</span>'
            )


def _span(text: str, kind: str) -> str:
    return f'<span class="{kind}">{escape(text)}</span>'
