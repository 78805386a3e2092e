"""The quick way to confirm a digest hashes the very text that defines it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citeark.store.digests import _quick_digest, digest_for, is_edited

NUMBERS = st.floats(allow_nan=False, allow_infinity=False) | st.floats(1e-11, 1e-3) | st.integers()
ROWS = st.fixed_dictionaries(
    {"params": st.dictionaries(st.text(max_size=3), st.text('e-7],["é', max_size=5) | NUMBERS)},
    optional={"samples": st.lists(NUMBERS, max_size=3)},
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(ROWS, max_size=3), st.sampled_from([1, 70]))
def test_both_ways_give_one_digest(rows, copies):
    document = {"run": "é", "measurements": rows * copies, "citeark": 1}
    assert _quick_digest(document) == digest_for(document)


@pytest.mark.parametrize(
    "row",
    [{"samples": [1e-7, 2.5]}, {"params": {"samples": []}, "samples": [1]}, {"samples": None}, 3],
)
def test_an_edit_shows_and_an_odd_row_is_none(row):
    document = {"measurements": [{"samples": [1.5]}, row]}
    document["digest"] = digest_for(document)
    assert not is_edited(document)
    document["measurements"][0]["samples"] = [1.25]
    assert is_edited(document)
