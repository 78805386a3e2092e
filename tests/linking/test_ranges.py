"""Ranges and averages that are not taken of a table's pairs all at once."""

import pytest

import citeark
from tests.linking.papers import TIMES, checked, labels, write

RIVALS = """\
Table 1: Latency in ms.

| Input | Quill | Birch | Cedar | Elm |
| --- | --- | --- | --- | --- |
| logs | 10.0 | 13.7 | 52.0 | 91.0 |
| mail | 20.0 | 47.0 | 58.0 | 93.0 |
| wiki | 40.0 | 51.0 | 94.0 | 331.0 |
"""


def of_abstract(folder, sentence, table=RIVALS):
    return checked(folder, "", table, abstract=f"We present Quill. {sentence}")


@pytest.mark.parametrize(
    ("words", "arithmetic"),
    [
        ("is 1.60–7.36× faster", "least means of 3 (Birch): 37.2 ÷ 23.3 = 1.6×"),
        ("is 1.67–7.34× faster", "greatest mean of 3 (Elm): 7.34×"),
        ("has 37.3%–86.4% lower latency", "1 − 23.3 ÷ 172 = 86.4%"),
        ("is 2.35–9.10× faster", "least 47.0 ÷ 20.0 = 2.35×"),
    ],
)
def test_a_range_may_be_over_one_figure_for_each_rival(tmp_path, words, arithmetic):
    result = of_abstract(tmp_path, f"Quill {words} than other systems.")
    [link] = result.links
    assert arithmetic in link.arithmetic
    assert {cell.labels[1] for cell in link.baseline} == {"Birch", "Cedar", "Elm"}
    assert labels(result) == ["holds"]


def test_an_average_may_be_a_ratio_of_means(tmp_path):
    result = checked(tmp_path, "In Table 1, Quill is on average 2.91× faster than Cedar.", RIVALS)
    assert result.links[0].arithmetic == "means of 3: 68 ÷ 23.3 = 2.91×"
    assert labels(result) == ["holds"]


def test_a_range_may_leave_out_the_case_that_it_excepts(tmp_path):
    sentence = "In Table 1, Quill is 2.0–2.7× faster than Timsort on all but the easiest input."
    [link] = checked(tmp_path, sentence, TIMES).links
    assert [cell.labels[0] for cell in link.subject] == ["reversed", "random", "zipf"]


def test_a_range_whose_low_end_is_not_the_tables_shows_the_tables(tmp_path):
    result = of_abstract(tmp_path, "Quill is 8.0–9.10× faster than Elm.")
    [conclusion] = result.conclusions
    assert conclusion.label == "not_checked"
    assert "4.65× to 9.1×" in conclusion.model_dump_json()


def test_a_bound_on_a_whole_table_holds_however_far_off(tmp_path):
    table = "Table 1: Planning.\n\n| Query | Time (µs) |\n| --- | --- |\n| a | 235 |\n| b | 164 |\n"
    result = checked(tmp_path, "Table 1 shows that planning takes under 2 ms.", table)
    assert labels(result) == ["holds"]


def test_the_row_beside_the_baseline_is_the_papers(tmp_path):
    table = RIVALS.replace("Quill", "Tuned").replace("Birch", "Baseline")
    table = "\n".join(line.rsplit("|", 3)[0] + "|" * ("|" in line) for line in table.splitlines())
    [link] = of_abstract(tmp_path, "It is up to 2.35× faster.", table).links
    assert link.selects.startswith("Tuned against Baseline")


@pytest.mark.parametrize(
    ("later", "count"),
    [
        ("2–29× speedup with 32 cores", 1),
        ("2–74× speedup with 32 cores", 0),
        ("2–29× speedup with 16 cores", 0),
    ],
)
def test_a_copied_sentence_has_the_abstracts_number(tmp_path, later, count):
    sentence = "Experiments show that Quill beats all rival sorters in training speed, with a {}."
    path = write(tmp_path, "", abstract=sentence.format("2–74× speedup with 32 cores"))
    path.write_text(f"{path.read_text()}\n## Conclusion\n\n{sentence.format(later)}\n")
    assert [one.kind for one in citeark.check(path).discrepancies] == ["abstract"] * count


def test_the_papers_row_may_share_its_name_with_the_baselines(tmp_path):
    table = RIVALS.replace("Quill", "Oak (tuned)").replace("Birch", "Oak (baseline)")
    [link] = of_abstract(tmp_path, "It is up to 5.2× faster than other systems.", table).links
    assert link.selects.startswith("Oak (tuned) against Cedar")
