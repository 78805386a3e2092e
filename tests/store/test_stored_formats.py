"""Files that an earlier release wrote still open whole, and score as they did."""

import json

import pytest

import citeark
from citeark.store.evidence_file import to_document
from tests.support import ROOT

V1 = ROOT / "tests/formats/v1"


@pytest.mark.parametrize("name", ["causal-gain", "models", "imported/stated"])
def test_nothing_of_the_evidence_is_lost(name):
    [evidence] = citeark.load_evidence(V1 / f"{name}.json")
    without_digest = evidence.model_copy(update={"digest": None})
    assert to_document(without_digest) == json.loads((V1 / f"{name}.json").read_text())


def test_they_score_as_they_did():
    gain, *models = citeark.verify(sorted(V1.glob("*.yaml")), V1.glob("*.json")).claims
    assert (len(gain.pairs), gain.geomean.value) == (12, pytest.approx(1.62, abs=0.01))
    assert [entry.here[0] for entry in models] == list("ssrsrrs")


def test_a_draft_keeps_its_claims_and_their_places():
    [draft] = citeark.load_findings(V1 / "draft")
    found = [(c.parsed.kind, c.parsed.low, c.places[0].line) for c in draft.claims]
    assert found == [("ratio", 3, 3), ("absolute", 5, 3)]
    assert {entry.verdict for entry in citeark.verify(draft, V1 / "imported").claims} == {
        "unresolved"
    }
