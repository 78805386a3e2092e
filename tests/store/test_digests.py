"""An evidence file's digest shows an edit, whatever numbers the file holds."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import citeark
from citeark.store.evidence_file import digest_for, write_evidence
from tests.support import evidence, row, save

SAMPLES = st.lists(st.floats(1e-11, 1e-3) | st.integers(1, 10**17), min_size=1, max_size=3)


@given(SAMPLES, st.text('e-7],["é', min_size=1, max_size=5))
def test_what_was_written_opens_and_an_edit_shows(samples, name):
    written = write_evidence(evidence([row(name, samples)]), Path("e.json"), overwrite=True)
    assert citeark.load_evidence("e.json")[0].digest == written.digest
    document = json.loads(Path("e.json").read_text(encoding="utf-8"))
    document["measurements"][0]["samples"][0] *= 2
    with pytest.raises(citeark.InputError, match="the content has changed"):
        citeark.load_evidence(save("edited.json", document))


@pytest.mark.parametrize("odd", [{"params": {"samples": []}, "samples": [1]}, {"samples": None}, 3])
def test_an_invalid_row_is_named_and_not_taken_for_an_edit(odd):
    document = evidence([row("new", [1.5])]).model_dump(mode="json", exclude_defaults=True)
    document["measurements"].append(odd)
    document["digest"] = digest_for(document)
    with pytest.raises(citeark.InputError, match=r"^e.json: measurements\[1\]"):
        citeark.load_evidence(save("e.json", document))
