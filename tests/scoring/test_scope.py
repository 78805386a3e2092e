"""When `here` is the verdict, and when it is not."""

import json

import pytest

import citeark
from citeark.model.devices_and_peaks import admits, device_key, find_peaks
from tests.support import (
    codes,
    evidence_document,
    finding,
    noisy,
    notes,
    ratio_rows,
    row,
    save,
    score,
)

STAND_IN = {"stand_ins": [{"for": {"impl": "new"}, "use": {"impl": "port"}}]}


@pytest.mark.parametrize(
    ("claimed", "actual", "expected"),
    [
        ("A100 80GB SXM4", "NVIDIA A100-SXM4-80GB", True),
        ("A100 SXM4 80GB", "a100 sxm 80 GB", True),
        ("A100 80GB SXM4", "NVIDIA A100 80GB PCIe", False),
        ("A100 80GB SXM4", "NVIDIA A100-SXM4-40GB", False),
        ("A100 80GB SXM4", "A100", False),
        ("A100", "NVIDIA A100-PCIE-40GB", True),
        ("A100", "NVIDIA A10", False),
        ("A100", "NVIDIA A100-SXM4-80GB MIG 1g.10gb", False),
        ("H100 80GB SXM5", "NVIDIA H100 80GB HBM3", True),
        ("H100 SXM", "NVIDIA H100 PCIe", False),
        ("L4", "NVIDIA L40S", False),
        ("RTX 4090", "NVIDIA GeForce RTX 4090 Laptop GPU", False),
        ("T4", "Tesla T4", True),
        ("RTX 3090 24GB", "NVIDIA GeForce RTX 3090", True),
        ("RTX 3090 24GB", "NVIDIA GeForce RTX 3090 Ti", False),
        ("RTX 3090 48GB", "NVIDIA GeForce RTX 3090", False),
        ("RTX 4090 Laptop 24GB", "NVIDIA GeForce RTX 4090 Laptop GPU", False),
        ("A6000 48GB", "NVIDIA RTX A6000", True),
        ("B200 180GB", "NVIDIA B200", True),
        ("B200 192 GB", "NVIDIA B200", True),
        ("DGX A100", "NVIDIA A100-SXM4-40GB", True),
        ("DGX A100 640GB", "NVIDIA A100-SXM4-80GB", True),
        ("DGX A100", "NVIDIA A100 80GB PCIe", False),
        ("HGX H100", "NVIDIA H100 80GB HBM3", True),
        ("HGX H100", "NVIDIA H200", False),
        ("A100", "GRID A100-4C", False),
        ("H100", "NVIDIA H100-20C", False),
        ("A10", "NVIDIA A10-8Q", False),
        ("A100", "A100 1g.5gb", False),
        ("GRID A100-4C", "GRID A100-4C", True),
        ("EPYC 7763", "AMD EPYC 7763 64-Core Processor", True),
        ("M2", "Apple M2", True),
        ("M2", "Apple M2 Max", False),
        ("Apple M2 Max", "Apple M2 Max", True),
        ("M1 Pro", "Apple M1 Pro", True),
        ("M1 Pro", "Apple M1", False),
        ("MacBook Pro M1", "Apple M1", True),
    ],
)
def test_device_names(claimed, actual, expected):
    assert admits(claimed, actual) is expected


@pytest.mark.parametrize("device", ["GRID A100-4C", "NVIDIA A100-SXM4-40GB MIG 1g.5gb", "DGX A100"])
def test_a_slice_or_a_server_has_no_card_s_peak(device):
    assert find_peaks(device) == []


def test_spellings_of_one_device_are_one_body():
    assert device_key("NVIDIA A100-SXM4-80GB") == device_key("A100 80GB SXM4")


@pytest.mark.parametrize(("ratio", "here"), [(2, "supported"), (1, "refuted")])
def test_another_device_answers_here_alone(ratio, here):
    claim = finding(top={"device": "A100"})
    elsewhere = score(claim, ratio_rows([ratio]))
    assert (elsewhere.verdict, elsewhere.here) == ("unresolved", here)
    assert codes(elsewhere)[0] == "device_mismatch"
    assert score(claim, ratio_rows([ratio]), device="NVIDIA A100-SXM4-80GB").verdict == here


def test_a_missing_implementation_is_not_replaced_unasked():
    entry = score(finding(), noisy("port", 1.0) + noisy("old", 2.0))
    assert (entry.here, codes(entry)) == ("unresolved", ["implementation_unavailable"])


def test_a_stand_in_counts_for_here_alone_unless_the_claim_is_about_the_algorithm():
    rows = noisy("port", 1.0) + noisy("old", 2.0)
    entry = score(finding(top=STAND_IN), rows)
    assert (entry.verdict, entry.here) == ("unresolved", "supported")
    assert (codes(entry), entry.subject) == (["implementation_substituted"], {"impl": "port"})
    sizes = [row("port", [1], "memory", "MB"), row("old", [2], "memory", "MB")]
    algorithm = score(finding("2x less memory", top=STAND_IN, about="algorithm"), sizes)
    assert algorithm.verdict == "supported" and "independent_implementation" in notes(algorithm)


def test_a_stand_in_does_not_cover_for_an_implementation_that_ran():
    rows = noisy("port", 1.0) + noisy("old", 2.0)
    assert score(finding(top=STAND_IN), rows + noisy("new", 2.0)).verdict == "refuted"
    assert score(finding(top=STAND_IN), [*rows, row("new", "incorrect")]).here == "unresolved"


@pytest.mark.parametrize("origin", ["reported", "modelled"])
def test_figures_that_nobody_measured_count_for_here_alone(origin):
    entry = score(finding(), [row("new", [1.25]), row("old", [2.51])], origin=origin)
    assert (entry.verdict, entry.here, codes(entry)) == (
        "unresolved",
        "supported",
        ["not_independent"],
    )


def test_reported_figures_are_exact_to_their_written_digits():
    document = evidence_document([row("new", ["1.00"]), row("old", ["2"])], origin="reported")
    text = json.dumps(document).replace('"1.00"', "1.00").replace('"2"', "2")
    [entry] = citeark.verify(finding(), save("e.json", text)).claims
    assert entry.pairs[0].interval == pytest.approx((1.5 / 1.005, 2.5 / 0.995))


def test_a_reduced_run_counts_for_here_alone():
    entry = score(finding(), ratio_rows([2]), reduced="half the size")
    assert (entry.verdict, entry.here, codes(entry)) == (
        "unresolved",
        "supported",
        ["protocol_shortfall"],
    )


def test_evidence_of_another_workload_is_not_used():
    assert codes(
        score(finding(top={"workload": "matmul"}), ratio_rows([2]), workload="softmax")
    ) == ["no_evidence"]


def test_a_claim_may_name_several_devices():
    claim = finding(top={"device": "H100 or H200"})
    devices = ("NVIDIA H100 80GB HBM3", "NVIDIA H200", "NVIDIA L4")
    verdicts = [score(claim, ratio_rows([2]), device=device).verdict for device in devices]
    assert verdicts == ["supported", "supported", "unresolved"]


@pytest.mark.parametrize(("names", "used"), [(["p"], True), (["p/f"], True), (["p/g"], False)])
def test_evidence_may_be_kept_to_some_findings(names, used):
    entry = score(finding(top={"paper": "p"}), ratio_rows([2]), applies_to=names)
    assert bool(entry.pairs) == used
