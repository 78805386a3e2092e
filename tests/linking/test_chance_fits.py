"""Cells that have a number by chance, or trivially, neither confirm nor correct it."""

import pytest

from tests.linking.papers import checked, labels

RATES = """\
Table 1: {}

| Input | Quill{} | Elm | Oak |
| --- | --- | --- | --- |
| logs | 52.3 | 12.0 | 1.7 |
| names | 66.7 | 21.3 | 5.9 |
"""
STARTS = """\
Table 1: Startup overhead of Quill (ms).

| Machine | Logs | Names | Genes |
| --- | --- | --- | --- |
| laptop | 2.53 | 4.12 | 3.62 |
| server | 5.11 | 7.94 | 6.57 |
"""
SIZED = """\
Table 1: Throughput of the models.

| Model | Throughput (tokens/s) |
| --- | --- |
| Quill 1.4B | 441 |
| Elm 1.3B | 132 |
| Quill 6.9B | 172 |
| Elm 6.7B | 91 |
"""
CACHING = """\
Table 1: Throughput (MB/s) of sorting.

| Threads | without caching | with caching |
| --- | --- | --- |
| {} | 81 | 109 |
| 32 | 131 | 268 |
"""
IN_CELLS = """\
Table 1: Cost of sorting.

| Method | Memory (GB) |
| --- | --- |
| Baseline | 3.41 |
| Quill | 0.89 ({}x less) |
"""


@pytest.mark.parametrize(
    ("caption", "unit", "label"),
    [("Accuracy.", "", "holds"), ("Results.", " (tokens/sec)", "not_checked")],
)
def test_a_percentage_is_a_difference_only_of_scores(tmp_path, caption, unit, label):
    table = RATES.format(caption, unit)
    sentence = "In Table 1, Elm is 10.3–15.4% higher than Oak."
    assert labels(checked(tmp_path, sentence, table)) == [label]


@pytest.mark.parametrize(("doubt", "is_sure"), [("", True), (" after some later changes", False)])
def test_only_a_sure_link_corrects_an_end_of_a_range(tmp_path, doubt, is_sure):
    sentence = f"In Table 1, Quill is 4.8–12× faster than Heapsort{doubt}."
    [claim] = checked(tmp_path, sentence).conclusions
    assert claim.label == ("holds_on_average" if is_sure else "not_checked")
    assert any("the least is" in remark for remark in claim.remarks) == is_sure


@pytest.mark.parametrize(("factor", "is_confirmed"), [(3.83, True), (4.83, False)])
def test_a_factor_in_a_cell_is_not_held_against_itself(tmp_path, factor, is_confirmed):
    result = checked(tmp_path, "Table 1 has the costs.", IN_CELLS.format(factor))
    assert (labels(result) == ["holds"]) == is_confirmed
    assert all("3.41 ÷ 0.89" in link.arithmetic for link in result.links)


@pytest.mark.parametrize(
    ("cases", "is_confirmed"), [("On genes", True), ("On a variety of inputs", False)]
)
def test_a_range_over_a_variety_is_not_that_of_one_column(tmp_path, cases, is_confirmed):
    abstract = f"We present Quill. {cases}, Quill has a startup overhead of only 3.6–6.6 ms."
    result = checked(tmp_path, "Table 1 has the overheads.", STARTS, abstract=abstract)
    assert (labels(result) == ["holds"]) == is_confirmed


@pytest.mark.parametrize(("factor", "label"), [(3.34, "holds"), (4.85, "not_checked")])
def test_models_of_unlike_sizes_are_not_compared_unless_named(tmp_path, factor, label):
    abstract = f"We present Quill. Quill has {factor}× higher throughput than Elm."
    assert labels(checked(tmp_path, "Table 1 has it.", SIZED, abstract=abstract)) == [label]


@pytest.mark.parametrize(("fewer", "is_confirmed"), [(1, True), (16, False)])
def test_a_gain_at_a_setting_is_not_over_any_other_setting(tmp_path, fewer, is_confirmed):
    sentence = "In Table 1, sorting with caching brings a 2.46× speedup on 32 threads."
    result = checked(tmp_path, sentence, CACHING.format(fewer))
    assert (labels(result) == ["holds"]) == is_confirmed
