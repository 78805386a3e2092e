"""Cells that have a sentence's number, and that its words or its place rule out."""

import pytest

from tests.linking.papers import TIMES, checked, labels


def table(number, caption, head, *rows):
    lines = [head, " | ".join(["---"] * (head.count("|") + 1)), *rows]
    return f"Table {number}: {caption}.\n\n" + "".join(f"| {line} |\n" for line in lines)


def of_abstract(folder, sentence, *tables, body=""):
    return checked(folder, body, *tables, abstract=f"We present Quill. {sentence}")


@pytest.mark.parametrize(("first", "second"), [(1, 2), (2, 1)])
def test_of_two_tables_with_the_number_it_is_the_one_last_referred_to(tmp_path, first, second):
    tables = [TIMES, TIMES.replace("Table 1", "Table 2").replace("| 3.4 |", "| 3.9 |")]
    body = (
        f"Table {first} has our times. On zipf, Quill is 6.1× faster than Heapsort. "
        f"We also ran it warm. Table {second} has those times."
    )
    abstract = "It is 6.1× faster than Heapsort."
    [link] = of_abstract(tmp_path, abstract, *tables, body=body).links
    assert link.source == f"Table {first}"


def test_an_abstract_is_about_the_split_that_it_names(tmp_path):
    tuning = table(
        1, "Settings", "Setting | Easy | Hard", "plain | 95.9 | 92.4", "deep | 96.3 | 93"
    )
    final = table(
        2, "Methods", "Method | Val hard | Test hard", "Elm | 91.8 | 91.2", "Quill | 93.4 | 92.4"
    )
    body = "Table 1 has the settings. Our first model gets 92.4% AP on the hard inputs."
    abstract = "Quill gets 92.4% AP on the test hard inputs."
    result = of_abstract(tmp_path, abstract, tuning, final, body=body)
    [headline] = [one for one in result.conclusions if one.headline]
    assert [one.source for one in result.links if one.id == headline.id] == ["Table 2"]


@pytest.mark.parametrize(("words", "links"), [("", 0), (" on average", 1)])
def test_a_mean_must_be_spoken_of(tmp_path, words, links):
    rows = "a | 10.0 | 21.0", "b | 10.0 | 33.0", "c | 10.0 | 57.0"
    times = table(1, "Time in ms", "Input | Quill | Elm", *rows)
    assert len(of_abstract(tmp_path, f"It is 3.7× faster than Elm{words}.", times).links) == links


@pytest.mark.parametrize(("rival", "links"), [("Bison", 0), ("Heapsort", 1)])
def test_a_rival_that_no_table_has_is_none_of_its_columns(tmp_path, rival, links):
    result = of_abstract(tmp_path, f"It is up to 12× faster than {rival}.", TIMES)
    assert len(result.links) == links


@pytest.mark.parametrize(
    ("opening", "links"),
    [("The apps", 1), ("The five apps", 0), ("Of the apps that stall, all", 0)],
)
def test_some_cases_are_not_the_cell_of_all(tmp_path, opening, links):
    rates = table(1, "Frame rates", "System | FPS", "Quill | 59.8", "Elm | 41.0", "Oak | 33.2")
    body = f"Table 1 has the rates. {opening} run at nearly 60 FPS on Quill."
    assert len(checked(tmp_path, body, rates).links) == links


@pytest.mark.parametrize(("opening", "links"), [("On zipf,", 1), ("Suppose that on zipf", 0)])
def test_an_example_is_no_result(tmp_path, opening, links):
    body = f"Table 1 has the times. {opening} Timsort takes 27.0 ms."
    assert len(checked(tmp_path, body, TIMES).links) == links


def test_a_part_is_compared_with_the_row_that_lacks_only_it(tmp_path):
    rows = "Baseline | 68.2", "Batching | 68.0", "Batching+Caching | 45.6"
    times = table(1, "Time in ms", "Variant | Time (ms)", *rows)
    [link] = checked(tmp_path, "In Table 1, caching reduces the time by 33%.", times).links
    assert link.baseline[0].labels[0] == "Batching"


def test_a_round_number_is_not_held_against_a_cell_that_rounds_to_it(tmp_path):
    times = TIMES.replace("| 27.0 |", "| 26.0 |")
    for number, label in ((30, "not_checked"), (31, "understated")):
        result = checked(tmp_path, f"On zipf, Timsort takes {number} ms (Table 1).", times)
        assert labels(result) == [label]


def test_of_two_rows_with_the_number_it_is_that_of_the_sentences_other_number(tmp_path):
    rows = "plain | 1.97 | 86.1", "deep | 1.97 | 163.4", "wide | 2.28 | 12.5"
    costs = table(1, "Designs", "Design | Ratio | Time (ms)", *rows)
    body = "In Table 1, an early design has a ratio of 1.97×, but takes 163.4 ms."
    assert [x.subject[0].labels[0] for x in checked(tmp_path, body, costs).links] == ["deep"] * 2
