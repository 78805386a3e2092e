"""Files that an earlier release wrote still open whole, and score as they did."""

import json
import shutil
from pathlib import Path

import pytest
import yaml

import citeark
from citeark.api.gate import gate
from citeark.store.evidence_file import to_document
from citeark.store.snapshot_file import read_snapshot, write_snapshot
from tests.support import ROOT

V1 = ROOT / "tests/formats/v1"
RUN = V1 / "run"
"""A finding and its workload, with what `run`, `report` and `gate --expect` wrote for them."""
VERDICTS = {"formula": "supported", "loop": "refuted"}


@pytest.mark.parametrize("name", ["causal-gain", "models", "imported/stated", "run/sums"])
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


def test_a_finding_opens_whole_and_is_the_one_that_was_measured():
    [finding] = citeark.load_findings(RUN / "sums.yaml")
    [evidence] = citeark.load_evidence(RUN / "sums.json")
    dumped = finding.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    assert dumped == yaml.safe_load((RUN / "sums.yaml").read_text())
    assert evidence.findings["sums"].digest == finding.digest
    assert evidence.workload_entry == finding.workload_entry


@pytest.mark.parametrize("names", [["sums.yaml", "sums.json"], ["bundle.zip"]])
def test_a_run_and_its_bundle_give_their_verdicts(names):
    results = citeark.verify(*(RUN / name for name in names)).claims
    assert {result.id: result.verdict for result in results} == VERDICTS
    assert [result.geomean.value for result in results] == pytest.approx([3743, 1 / 3743], 1e-3)


def test_nothing_of_a_snapshot_is_lost():
    write_snapshot(read_snapshot(RUN / "expected.json", may_be_new=False), Path("again.json"))
    assert Path("again.json").read_text() == (RUN / "expected.json").read_text()


def test_a_snapshot_still_gates():
    shutil.copytree(RUN, ".", dirs_exist_ok=True)
    assert not gate("sums.yaml", "sums.json").passed
    assert gate("sums.yaml", "sums.json", expect="expected.json").passed
    document = json.loads(Path("sums.json").read_text())
    del document["digest"]
    for row in document["measurements"]:
        row["params"]["impl"] = {"formula": "loop", "loop": "formula"}[row["params"]["impl"]]
    Path("swapped.json").write_text(json.dumps(document))
    assert not gate("sums.yaml", "swapped.json", expect="expected.json").passed
