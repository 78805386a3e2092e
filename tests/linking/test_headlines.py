"""Claims of an abstract, which cite no table and are often rounded."""

import pytest

from tests.linking.papers import SCORES, TIMES, checked, labels, write
from tests.support import cli

LARGE = """\
Table 2: Time to sort large inputs.

| Input | Quill (ms) | Heapsort (ms) |
| --- | --- | --- |
| logs | 100.0 | 837.0 |
| mail | 100.0 | 1730.0 |
| wiki | 100.0 | 1120.0 |
"""
SIZES = """\
Table 1: The models.

| Model | FLOPs (M) | Throughput (k Txns/s) | Retention |
| --- | --- | --- | --- |
| Birch | 219 | 31.8 | 91.3% |
| Quill | 167 | 47.3 | 97.2% |
"""


def of_abstract(folder, sentence, *tables, body=""):
    return checked(folder, body, *tables, abstract=f"We present Quill. {sentence}")


def test_a_range_may_have_its_ends_in_two_tables(tmp_path):
    result = of_abstract(tmp_path, "Quill is 4.0–17.3× faster than Heapsort.", TIMES, LARGE)
    [link] = result.links
    assert (link.source, len(link.subject), labels(result)) == ("Tables 1 and 2", 7, ["holds"])
    assert "(Table 1: random)" in link.arithmetic and "(Table 2: mail)" in link.arithmetic


def test_a_range_whose_end_is_in_no_table_is_not_linked(tmp_path):
    result = of_abstract(tmp_path, "Quill is 4.0–23.6× faster than Heapsort.", TIMES, LARGE)
    assert not any(link.source.startswith("Tables") for link in result.links)


@pytest.mark.parametrize(
    ("sentence", "value"),
    [
        ("Quill achieves this with only 167M FLOPs.", 167),
        ("Quill reaches 47,300 transactions per second.", 47.3),
        ("Quill retains 97.2% of the performance.", 97.2),
    ],
)
def test_a_cell_is_found_under_a_multiple_or_as_a_printed_share(tmp_path, sentence, value):
    result = of_abstract(tmp_path, sentence, SIZES)
    assert [link.subject[0].value for link in result.links] == [value]
    assert labels(result) == ["holds"]


def test_a_share_of_a_rivals_performance_may_be_of_scores(tmp_path):
    [link] = of_abstract(tmp_path, "Cedar retains 90.4% of the performance of Quill.", SCORES).links
    assert link.arithmetic == "57.3 ÷ 63.4 = 90.4%"


@pytest.mark.parametrize(
    "sentence",
    ["Quill reaches 75.3% accuracy on Trivia.", "On Trivia, Quill beats Birch by 4.1 points."],
)
def test_a_fraction_may_be_given_in_percent(tmp_path, sentence):
    table = (
        "Table 1: Accuracy.\n\n| Model | Trivia |\n|-|-|\n| Birch | 0.712 |\n| Quill | 0.753 |\n"
    )
    assert labels(of_abstract(tmp_path, sentence, table)) == ["holds"]


def test_a_best_case_of_average_latencies_is_no_average(tmp_path):
    result = of_abstract(
        tmp_path, "Quill has up to 12× lower average latency than Heapsort.", TIMES
    )
    assert "37.2 ÷ 3.1" in result.links[0].arithmetic
    assert labels(result) == ["holds"]


def test_the_body_may_repeat_a_headline_with_more_digits(tmp_path):
    body = "Table 2 shows that Quill is up to 17.3× faster than Heapsort."
    result = of_abstract(tmp_path, "It speeds sorting up by up to 17×.", TIMES, LARGE, body=body)
    assert {link.source for link in result.links} == {"Table 2"}
    assert set(labels(result)) == {"holds"}


def test_each_list_of_numbers_goes_with_its_own_list_of_names(tmp_path):
    sentence = (
        "On zipf, Quill starts 3× sooner, and is 6.1× and 2.7× faster than Heapsort and Timsort."
    )
    links = of_abstract(tmp_path, sentence, TIMES).links
    assert [link.baseline[0].value for link in links] == [61, 27]


def test_the_system_is_known_by_the_start_of_its_name(tmp_path):
    path = write(tmp_path, "", TIMES, abstract="We present QuillSort. It is up to 12× faster.")
    path.write_text(path.read_text().replace("# Quill:", "# QuillSort:"))
    assert "37.2 ÷ 3.1" in cli("check", path).stdout


def test_a_named_baseline_with_its_own_bars_is_divided_by(tmp_path):
    table = (
        "Table 1: Normalized cost.\n\n| Query | Elm | Oak | Quill |\n|-|-|-|-|\n"
        "| scan | 1.31 | 1.21 | 1.00 |\n| join | 1.72 | 1.49 | 1.00 |\n"
    )
    result = checked(
        tmp_path, "In Table 1, Oak cuts the cost by 1.21–1.49× compared to Elm.", table
    )
    assert "holds" not in labels(result)


def test_a_bound_on_all_rows_is_not_held_against_the_baselines(tmp_path):
    table = (
        "Table 1: Build time.\n\n| Kernel | Time (s) |\n|-|-|\n| Baseline | 335.0 |\n"
        "| web | 119.0 |\n| mail | 101.0 |\n| cache | 97.0 |\n"
    )
    result = checked(tmp_path, "In Table 1, the build time of a kernel is under 120 s.", table)
    assert set(labels(result)) <= {"holds", "not_checked"}


def test_a_time_without_a_unit_is_given_none(tmp_path):
    table = TIMES.replace(" (ms)", "")
    path = write(tmp_path, "On zipf, Quill is 6.1× faster than Heapsort (Table 1).", table)
    cli("check", path, "-o", tmp_path / "out")
    [written] = (tmp_path / "out" / "reported").iterdir()
    assert "unit: as printed" in written.read_text()
