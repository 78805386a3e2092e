"""Links that rest on their numbers, and the fitting of their weights."""

import random

import pytest

from citeark.parsing.parser import parse_running
from scripts.link_weights import DECOYS, Example, decoys_of, fitted
from tests.linking.papers import TIMES, checked, labels

RIVALS = """\
Table 1: Time in ms.

| Input | Quill | Birch | Cedar |
| --- | --- | --- | --- |
| logs | 10.0 | 13.7 | 52.0 |
| mail | 10.0 | 91.0 | 28.3 |
| wiki | 10.0 | 19.0 | 44.0 |
"""


def test_an_abstracts_best_case_is_found_without_a_reference(tmp_path):
    abstract = "We present Quill. It cuts the time of Timsort by up to 63%."
    [link] = checked(tmp_path, "", TIMES, abstract=abstract).links
    assert "greatest 1 − 10.0 ÷ 27.0 = 63%" in link.arithmetic


def test_the_best_rival_may_differ_from_row_to_row(tmp_path):
    sentence = "In Table 1, Quill is 1.37–2.83× faster than the best other method."
    result = checked(tmp_path, sentence, RIVALS)
    assert [cell.value for cell in result.links[0].baseline] == [13.7, 28.3, 19]
    assert labels(result)[0].startswith("holds")


def test_a_name_is_known_with_or_without_its_hyphen(tmp_path):
    table = TIMES.replace("| 27.0 |", "| 61.0 |")
    for name in ("Heap-Sort", "Tim-Sort"):
        sentence = f"On zipf, Quill is 6.1× faster than {name} (Table 1)."
        [link] = checked(tmp_path, sentence, table).links
        assert link.baseline[0].labels[1].startswith(name.replace("-S", "s"))


def test_one_cell_does_not_bear_a_bound_out(tmp_path):
    sentence = "With prefetching, Quill is over 11× faster than Heapsort (Table 1)."
    assert labels(checked(tmp_path, sentence)) == ["not_checked"]


def test_a_list_of_numbers_is_not_held_against_all_of_its_baselines_at_once(tmp_path):
    sentence = (
        "In Table 1, Quill is on average 9×, 3× and 2× faster than Elm, Heapsort and Timsort, "
        "respectively."
    )
    assert set(labels(checked(tmp_path, sentence))) <= {"not_checked", "holds", "holds_on_average"}


@pytest.mark.parametrize(("text", "step"), [("It is 2.7× faster.", 0.1), ("It is 60× faster.", 1)])
def test_a_decoy_has_the_digits_of_its_number(text, step):
    decoys = [one.low for one in decoys_of(parse_running(text)[0], random.Random(0))]
    assert len(set(decoys)) > 3
    assert decoys == pytest.approx([round(one / step) * step for one in decoys])
    assert step < 1 or all(len(f"{one:.0f}".rstrip("0")) == 1 for one in decoys)


def test_a_cue_gains_weight_only_if_true_numbers_fit_it_more_often_than_decoys():
    def example(cue, fitting):
        fits = [{(cue,): 1.0} if at == fitting else {} for at in range(DECOYS + 1)]
        return Example({(cue,): 0.01, ("other",): 1.0}, fits)

    chance = [example("idle", at) for at in range(DECOYS + 1)]
    weights = fitted([*[example("telling", 0)] * 50, *chance * 3])
    assert weights["telling"] > 5 * weights["idle"]
