"""Numbers that are quoted otherwise than in their table, wrong averages, and bold abstracts."""

import pytest

from tests.linking.papers import SCORES, checked


@pytest.mark.parametrize(
    ("sentence", "says", "has"),
    [
        ("As Table 1 shows, Quill sorts the random input in 12.6 ms.", "12.6 ms", "has 12.4"),
        ("In Table 2, Quill scores 51.2 on Algebra.", "51.2", "has 51.7 for Quill, Algebra"),
        ("Cedar scores 74.8 on Trivia and 44.1 on Algebra.", "44.1", "has 44.9"),
        (
            "After a short warm-up, Quill excels, with 51.2 on Algebra [3] and 60.2 on Coding.",
            "51.2",
            "has 51.7",
        ),
        ("In Table 2, Quill scores 51.2 on Algebra, surpassing every rival.", "51.2", "has 51.7"),
        (
            "In Table 1, Quill's times range from 3.1 ms (sorted) to 12.4 ms (zipf).",
            "12.4",
            "has 10.0",
        ),
    ],
)
def test_a_misquoted_number_is_shown_with_its_cell(tmp_path, sentence, says, has):
    [found] = checked(tmp_path, sentence).discrepancies
    assert (found.kind, found.says, found.at) == ("misquoted", says, "quill.md:9")
    assert has in found.message


@pytest.mark.parametrize(
    "sentence",
    [
        "In Table 2, Quill scores 51.7 on Algebra.",
        "As Table 1 shows, Quill sorts the random input in 12 ms.",
        "As Table 1 shows, Quill sorts the random input in about 13 ms.",
        "With more training, Quill scores 53.2 on Algebra (Table 2).",
        "Quill scores 78.4 on Trivia, and 53.2 on Algebra with more training.",
        "Quill scores 78.4 on Trivia, and its successor 53.2 on Algebra.",
        "Quill scores 78.4 on Trivia and 53.2 on hard Algebra.",
        "In Table 2, Quill-2 scores 53.2 on Algebra.",
        "In Table 2, Algebra has 1,319 questions for Quill.",
        "In Table 2, Quill beats Cedar on Algebra (51.7 vs. 44.9).",
    ],
)
def test_a_rounded_number_or_another_one_is_no_misquotation(tmp_path, sentence):
    assert not checked(tmp_path, sentence).discrepancies


def test_numbers_that_match_their_cells_are_counted(tmp_path):
    assert (
        checked(tmp_path, "Cedar scores 74.8 on Trivia and 44.9 on Algebra.").agreeing_numbers == 2
    )


def test_an_average_that_its_row_does_not_give(tmp_path):
    [found] = checked(tmp_path, "", SCORES.replace("63.4", "66.4")).discrepancies
    assert (found.kind, found.says) == ("average", "66.4")
    assert "mean of its 3 values is 63.43" in found.message


def test_averages_that_all_differ_may_be_weighted(tmp_path):
    weighted = SCORES.replace("63.4", "70.4").replace("57.3", "65.0").replace("55.6", "62.1")
    assert not checked(tmp_path, "", weighted).discrepancies


@pytest.mark.parametrize(
    ("sentence", "count"),
    [
        ("Quill saves 54.8%, 56.8%, 21% and 13% of memory, or 60% on average.", 1),
        ("Quill saves 54.8%, 56.8%, 21% and 13% of memory, or 36% on average.", 0),
        ("Quill saves 60% on average, for example 54.8%, 21% and 13%.", 0),
    ],
)
def test_an_average_that_its_sentence_does_not_give(tmp_path, sentence, count):
    assert [one.kind for one in checked(tmp_path, sentence).discrepancies] == ["average"] * count


@pytest.mark.parametrize(
    ("abstract", "body", "message"),
    [
        ("parses logs 8× faster than Bison", "parses logs up to 8× faster than Bison", "best case"),
        ("parses logs 8× faster than Bison", "parses logs 5× faster than Bison", "says less"),
        ("is up to 8× faster than Bison", "is up to 5× faster than Bison (Table 7)", "says less"),
        ("parses logs up to 8× faster than Bison", "parses logs up to 8× faster than Bison", None),
        ("parses logs up to 8× faster than Bison", "parses logs 5× faster than Bison", None),
        ("parses logs 8× faster than Bison", "parses logs 5× faster than Yacc", None),
        ("parses logs 8× faster than Bison", "parses logs 7.9× faster than Bison", None),
        ("parses logs 8× faster than Bison", "parses logs 5× faster than Bison on one core", None),
    ],
)
def test_an_abstract_that_says_more_than_the_body(tmp_path, abstract, body, message):
    found = checked(tmp_path, f"Quill {body}.", abstract=f"Quill {abstract}.").discrepancies
    assert [one.kind for one in found] == ["abstract"] * bool(message)
    assert all(message in one.message for one in found)


@pytest.mark.parametrize(("count", "is_caught"), [("four", True), ("two", False), ("nine", False)])
def test_a_count_of_all_the_rows_does_not_hide_a_wrong_average(tmp_path, count, is_caught):
    sentence = f"Table 1 shows that Quill takes 9.9 ms on average across the {count} inputs."
    [claim] = checked(tmp_path, sentence).conclusions
    assert (claim.label != "not_checked", claim.label.startswith("holds")) == (is_caught, False)
