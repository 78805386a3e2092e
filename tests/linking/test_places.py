"""A number that holds at one place confirms no other place that is about something else."""

import pytest

from tests.linking.papers import TIMES, checked

SIZES = """\
Table 2: Memory of the models.

| Model | Params | Memory |
| --- | --- | --- |
| Birch | 13B | 26 GB |
| Cedar | 13B | 10 GB |
| Alder | 33B | 21 GB |
| Larch | 33B | 21 GB |
"""
MERGES = """\
Table 1: Throughput of each configuration.

| Configuration | Throughput (MB/s) |
| --- | --- |
| Heapsort | 1.74 |
| Quill, 2-way | 5.42 |
| Quill, 4-way | 6.43 |
"""
LEAD = "We present Quill. Quill is 4× faster than Heapsort on the random input."


def holding(result):
    """Where each claim that holds is made."""
    return [one.at for one in result.conclusions if one.label == "holds"]


@pytest.mark.parametrize(("name", "is_confirmed"), [("Birch", True), ("Cedar", False)])
def test_a_size_is_that_of_the_model_that_follows_it(tmp_path, name, is_confirmed):
    abstract = f"We present Quill. Quill needs only a 26 GB {name} model on the Birch suite."
    body = "In Table 2, Quill needs only 26 GB for the Birch model on the suite."
    result = checked(tmp_path, body, SIZES, abstract=abstract)
    [at] = holding(result)
    assert len(result.conclusions) == 2 - is_confirmed
    assert ("Abstract" in at) == is_confirmed


@pytest.mark.parametrize(("ways", "is_confirmed"), [(2, True), (4, False)])
def test_a_summary_of_another_setting_stays_apart(tmp_path, ways, is_confirmed):
    body = "In Table 1, Quill with 2-way merges is 3.1× faster than Heapsort."
    abstract = f"We present Quill. With {ways}-way merges it is 3.1× faster than Heapsort."
    result = checked(tmp_path, body, MERGES, abstract=abstract)
    [at] = holding(result)
    assert ("Abstract" in at) == is_confirmed
    assert [one.headline for one in result.conclusions if "Abstract" in one.at] == [True]


@pytest.mark.parametrize(
    ("body", "is_confirmed"),
    [
        ("Table 1 has the times. Quill is 4× faster there.", True),
        ("Table 3 has the runs on a cluster. Quill is 4× faster than Heapsort there.", False),
        ("With a warm disk, the loader is 4× faster.", False),
    ],
)
def test_a_round_number_of_another_experiment_stays_apart(tmp_path, body, is_confirmed):
    result = checked(tmp_path, body, TIMES, abstract=LEAD)
    [at] = [at for at in holding(result) if "Abstract" in at]
    assert ("Evaluation" in at) == is_confirmed


@pytest.mark.parametrize(("name", "other"), [("Alder", "Larch"), ("Larch", "Alder")])
def test_of_equal_cells_the_named_row_is_taken(tmp_path, name, other):
    body = (
        f"Table 2 has the sizes. {other} is a rival. {name} 33B has more parameters than the Birch "
        "13B model, but is much more memory efficient at 21 GB vs 26 GB, unlike Birch 13B."
    )
    [link] = [one for one in checked(tmp_path, body, SIZES).links if "21" in one.arithmetic]
    assert name in link.selects
