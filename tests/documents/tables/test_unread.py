"""`check` lists each table and figure that may hold results and gave none."""

import pytest

import citeark
from tests.documents.tables.sheets import Sheet

ROWS = ["Input|new|old", "-", "wiki|1.5|2.5", "urls|3.5|4.5"]


def unread(rows, *prose):
    Sheet().text("Table 1: Times.").table(rows).text(*prose).canvas.save()
    return {one.source: (one.at, one.why) for one in citeark.check("paper.pdf").not_read}


@pytest.mark.parametrize(
    ("sentence", "listed"),
    [
        ("The times are in Tables 1 and 2, and in Fig. 4(b).", ["Table 2", "Figure 4"]),
        ("The times are in Table 1, and in Table 5 of [12].", []),
        ("The times are as in Figure 3 of Ames et al. (2020).", []),
        ("We join the tables T1 and T2.", []),
    ],
)
def test_what_the_text_refers_to_and_is_not_found(sentence, listed):
    why = "the text refers to it, but it was not found"
    assert unread(ROWS, sentence) == dict.fromkeys(listed, ("page 1", why))


@pytest.mark.parametrize(("cell", "listed"), [("3 of 7 runs", ["Table 1"]), ("on disk", [])])
def test_only_a_table_of_words_goes_unmentioned(cell, listed):
    rows = ["Input|new|old", "-", f"wiki|{cell}|{cell}", f"urls|{cell}|{cell}"]
    assert list(unread(rows)) == listed
