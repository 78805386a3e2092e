"""Sentences of a PDF reach the claim finder whole."""

import pytest

from citeark.documents.readers.typography import with_signs_restored
from tests.documents.pdfs import FILLER, RIGHT, column
from tests.documents.test_pdf import sentences

START = "and in all of our trials the new sort turns out to be"
END = ["nearly 3x faster than qsort on all of the inputs that we tried.", FILLER]


def test_a_paragraph_that_starts_with_a_figures_name_runs_on_in_the_next_column():
    left = column([f"{FILLER}.", "", "Figure 8 shows the times of all sorts,", START])
    [sentence] = sentences(left + column(END, RIGHT))
    assert sentence == f"Figure 8 shows the times of all sorts, {START} {END[0]}"


def test_a_sentence_runs_past_pseudocode_in_the_size_of_the_text():
    code = [
        "Algorithm 1 Partition(A, low, high, pivot)",
        "1: while low < high do",
        "2: swap(A, low)",
    ]
    [sentence] = sentences(column([f"{FILLER}.", START]), column([*code, "", "", *END]))
    assert sentence == f"{START} {END[0]}"


@pytest.mark.parametrize(
    ("drawn", "read"),
    [
        ('write ampli"cation and e!ciency', "write amplification and efficiency"),
        ("we ffnd it signiffcantly more eficient", "we find it significantly more efficient"),
        ("con\x01guration", "configuration"),
        ("o✏ine and di↵erent", "offline and different"),
        ("reflects a deficiency, stiffer and indifferent", None),
    ],
)
def test_ligatures_under_wrong_codes(drawn, read):
    assert with_signs_restored(drawn) == (read or drawn)


def test_the_rows_of_a_table_of_two_columns_are_not_read_as_a_sentence():
    labels = column(["Voting", "by the majority", "by the mean"], top=640)
    numbers = column(["Accuracy", "84.4%", "83.5%"], 200, top=640)
    rows = [cell for row in zip(labels, numbers, strict=True) for cell in row]
    assert sentences(column([f"{FILLER}.", START]) + rows + column(END, RIGHT)) == [
        f"{START} {END[0]}"
    ]
