"""How printed output is marked up for a narrow screen."""

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from _ext.outputs import PHONE_COLUMNS, marked
from logitlab import fit
from logitlab.datasets import load_challenger

MATRIX = np.arange(24).reshape(3, 8) / 7
TABLE = pd.DataFrame(MATRIX, index=["first row", "second", "<b>"]).add_prefix("the column ")
SUMMARY = fit(*load_challenger()).summary()


def read(printed):
    html = BeautifulSoup(f"<pre>{marked(printed)}</pre>", "html.parser")
    assert html.get_text() == printed
    return html


@pytest.mark.parametrize("table", [TABLE.to_string(), SUMMARY.split("\n", 2)[2]])
def test_a_wide_table_folds_between_columns_and_repeats_its_names(table):
    html = read(f"A sentence goes before it.\n{table}\nand: one comes after it, at some length.\n")
    assert len(html.select(".sentence")) == 2
    lines = [part["data-part"] + part.get_text() for part in html.select("[data-part]")]
    assert max(len(line.rstrip()) for line in lines) <= PHONE_COLUMNS
    name = table.split("\n")[1].split("  ")[0]
    assert sum(line.startswith(name) for line in lines) == len(lines) / len(table.split("\n")) > 1
    assert " ".join(part.get_text() for part in html.select("[data-part]")).split() == table.split()


def test_a_heading_is_not_cut_at_its_own_space():
    heading = "bug             loss  length of w  training accuracy\n"
    html = read(f"{heading}sigmoid twice   0.56          4.4                89%\n")
    assert html.select(".opens")[0].get_text().strip() == "training accuracy"


@pytest.mark.parametrize("show", [str, repr])
def test_a_matrix_is_neither_wrapped_nor_folded(show):
    html = read(f"{show(MATRIX)}\nThat was the matrix.\n")
    assert html.select(".printed-table")[0].get_text() == f"{show(MATRIX)}\n"
    assert not html.select("[data-part]")


def test_a_small_number_stays_on_one_line():
    assert read("final error: 6.6e-14, or so\n").select(".text-nowrap")[0].string == "6.6e-14"
