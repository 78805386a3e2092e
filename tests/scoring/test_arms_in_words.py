"""The device, the subject and the baseline that a claim's words name."""

import pytest

import citeark
from citeark.reports.terminal.overview import render_summary
from tests.support import codes, evidence, finding, noisy, ratio_rows, score


def gated(claim, rows, **options):
    return citeark.gate(claim, evidence(rows), **options)


def between(says, subject, baseline, ratio, **keys):
    """The subject takes `ratio` times as long."""
    claim = finding(says, subject={"impl": subject}, baseline={"impl": baseline}, **keys)
    return claim, noisy(subject, ratio) + noisy(baseline, 1.0)


@pytest.mark.parametrize(
    ("says", "device", "other"),
    [
        ("3x faster on an H100", "NVIDIA H100 PCIe", "NVIDIA A100-PCIE-40GB"),
        ("On a single RTX 3090 GPU it is 3x faster", "NVIDIA GeForce RTX 3090", "Tesla T4"),
        ("3x faster (A100 80GB)", "NVIDIA A100-SXM4-80GB", "NVIDIA A100-SXM4-40GB"),
        ("3x faster on Hopper GPUs", "NVIDIA H200", "NVIDIA A100-SXM4-40GB"),
        ("3x faster on an M2 Max", "Apple M2 Max", "Apple M2"),
        ("3x faster on an M1 MacBook Pro", "Apple M1", "Apple M1 Pro"),
        ("3x faster on Apple silicon", "Apple M3 Pro", "NVIDIA H200"),
    ],
)
def test_a_device_in_the_words_scopes_the_claim(says, device, other):
    assert score(finding(says), ratio_rows([3]), device=device).verdict == "supported"
    entry = score(finding(says), ratio_rows([3]), device=other)
    assert (entry.verdict, entry.here) == ("unresolved", "supported")
    assert codes(entry) == ["device_mismatch"]


@pytest.mark.parametrize(
    ("says", "stated", "device", "expected"),
    [
        ("3x faster on an H100", "A100", "A100", ["ambiguous_wording"]),
        ("3x faster on an H100", "A100", "H100", ["device_mismatch"]),
        ("3x faster on an H100", "any", "A100", ["device_mismatch"]),
        ("3x faster on an H100", "A100 or H100", "A100", ["device_mismatch"]),
        ("3x faster on an H100", "H100 SXM", "H100 PCIe", ["device_mismatch"]),
        ("3x faster on an H100", "H100 SXM", "NVIDIA H100 80GB HBM3", []),
        ("3x faster except on an H100", None, "H100", ["ambiguous_wording"]),
        ("3x faster on 8 H100s", None, "H100", ["ambiguous_wording"]),
        ("3x faster on 8x H100", None, "8x NVIDIA H100", []),
        ("3x faster on A100 and H100", None, "H100", ["ambiguous_wording"]),
        ("3x faster on an A100 or an H100", None, "H100", []),
    ],
)
def test_the_words_and_the_finding_s_device_both_count(says, stated, device, expected):
    claim = finding(says, top={"device": stated})
    assert codes(score(claim, ratio_rows([3]), device=device)) == expected


def test_words_that_name_two_devices_hold_with_evidence_of_both():
    files = [evidence(ratio_rows([3]), device) for device in ("A100", "H100")]
    entries = citeark.verify(finding("3x faster on A100 and H100"), files).claims
    assert [entry.verdict for entry in entries] == ["supported"] * 2


def test_a_device_that_a_selector_names_is_no_scope():
    claim, rows = between("The H100 is 2x faster than the A100", "h100", "a100", 0.5)
    assert score(claim, rows, device="a cluster").verdict == "supported"


@pytest.mark.parametrize(
    ("says", "subject", "baseline"),
    [
        ("grep is 3x slower", "grep", "new"),
        ("grep is 3x slower", "grep", "rg"),
        ("3x slower", "grep", "rg"),
        ("3x slower", "old", "new"),
        ("3x slower than ours", "a", "b"),
        ("grep takes 3x as long", "grep", "rg"),
        ("grep needs 200% more time", "grep", "rg"),
        ("grep is up to 3x slower", "grep", "rg"),
        ("up to 3x slower", "grep", "new"),
        ("grep is about 2-4x slower on average", "grep", "rg"),
        ("our closest competitor is 3x slower", "a", "b"),
        ("the old version is 3x slower", "a", "b"),
        ("perf has 200% overhead", "perf", "plain"),
    ],
)
def test_a_rival_that_catches_up_fails_the_gate(says, subject, baseline):
    assert gated(*between(says, subject, baseline, 3)).passed
    for ratio in (1, 0.1):
        result = gated(*between(says, subject, baseline, ratio))
        assert not result.passed and "`better: higher`" in result.claims[0].reasons[0].next


def test_a_rival_that_catches_up_is_not_called_better_than_claimed():
    claim, rows = between("grep is 3x slower", "grep", "new", 0.1)
    result = citeark.verify(claim, evidence(rows))
    assert codes(result.claims[0]) == ["worse_than_claimed"]
    assert result.conclusions[0].label == "inconclusive"


def test_a_rival_s_gain_may_not_grow():
    assert not gated(*between("grep is only 2x faster than ours", "grep", "rg", 0.1)).passed


@pytest.mark.parametrize(
    ("says", "subject", "baseline", "keys"),
    [
        ("our checked mode is 2x slower", "checked", "fast", {}),
        ("our checked mode is 2x slower than our fast mode", "checked", "fast", {}),
        ("2x slower", "new", "old", {}),
        ("latency is 2x higher", "new", "old", {}),
        ("5% overhead", "traced", "plain", {}),
        ("Tracing adds 5% overhead", "traced", "plain", {}),
        ("up to 2x slower", "new", "old", {}),
        ("up to 5% overhead", "safe", "fast", {}),
        ("checking is at most 2x slower", "safe", "fast", {}),
        ("checking is 2x slower", "safe", "fast", {"better": "lower"}),
    ],
)
def test_one_s_own_cost_may_fall(says, subject, baseline, keys):
    assert gated(*between(says, subject, baseline, 0.9, **keys)).passed
    assert not gated(*between(says, subject, baseline, 9, **keys)).passed


@pytest.mark.parametrize(
    ("says", "subject", "baseline", "verdict"),
    [
        ("2x faster than numpy", "new", "pandas", "unresolved"),
        ("2x faster than v1.2", "v2.0", "v1.3", "unresolved"),
        ("2x faster than numpy", "numpy", "old", "unresolved"),
        ("grep is 2x faster", "new", "grep", "unresolved"),
        ("2x faster than ujson", "new", "json", "unresolved"),
        ("2x faster than ujson", "new", "json_loads", "unresolved"),
        ("2x faster than gzip", "new", "lzma", "unresolved"),
        ("2x faster than grep", "new", "ripgrep", "unresolved"),
        ("2x faster than Wren", "new", "lark", "unresolved"),
        ("2x faster than numpy", "new", "pandas_sum", "unresolved"),
        ("2x faster than json and ujson", "new", "json", "unresolved"),
        ("2x faster than BeautifulSoup", "new", "bs4", "supported"),
        ("2x faster than OpenCV", "new", "cv2", "supported"),
        ("2x faster than CPython", "new", "python3", "supported"),
        ("2x faster than pandas", "new", "read_csv", "supported"),
        ("2x faster than NumPy", "new", "vectorized", "supported"),
        ("2x faster than NumPy", "new", "einsum", "supported"),
        ("2x faster than NumPy", "new", "numpy_sum", "supported"),
        ("2x faster than numpy", "new", "np", "supported"),
        ("2x faster than numpy", "new", "old", "supported"),
        ("2x faster than ripgrep", "new", "rg", "supported"),
        ("2x faster than PyTorch", "triton", "eager", "supported"),
        ("2x faster than sorting", "heap", "full", "supported"),
        ("2x faster than the standard library", "orjson", "json", "supported"),
        ("Quick sort is 2x faster than merge sort", "quick_sort", "merge_sort", "supported"),
        ("Sorting is 2x faster", "radix", "std_sort", "supported"),
        ("JSON parsing is 2x faster", "orjson", "json", "supported"),
    ],
)
def test_the_words_name_the_sides_that_are_selected(says, subject, baseline, verdict):
    entry = score(*between(says, subject, baseline, 0.5))
    assert entry.verdict == verdict
    assert codes(entry) == (["ambiguous_wording"] if verdict == "unresolved" else [])


def test_a_baseline_that_the_evidence_has_is_not_replaced_by_another():
    claim, rows = between("2x faster than numpy", "new", "old", 0.5)
    assert codes(score(claim, rows + noisy("numpy", 0.1))) == ["ambiguous_wording"]


@pytest.mark.parametrize(
    "others",
    [
        "json and orjson",
        "json, or orjson",
        "json and all other parsers",
        "any other library",
        "the next fastest library",
        "all of them",
        "the competition",
    ],
)
def test_the_baseline_covers_all_that_the_words_compare_with(others):
    claim, rows = between(f"2x faster than {others}", "new", "json", 0.5)
    assert codes(score(claim, rows + noisy("orjson", 0.1))) == ["ambiguous_wording"]
    both = finding(
        claim.claims[0].says, subject={"impl": "new"}, baseline={"impl": ["json", "orjson"]}
    )
    assert score(both, rows + noisy("orjson", 1.0)).verdict == "supported"


def test_names_says_what_a_baseline_is():
    names = {"names": {"impl": {"lark": "Wren"}}}
    assert (
        score(*between("2x faster than Wren", "new", "lark", 0.5, top=names)).verdict == "supported"
    )


@pytest.mark.parametrize("replaced", ["new", "old"])
@pytest.mark.parametrize(
    ("says", "metric", "unit", "verdict"),
    [
        ("2x faster", "time", "ms", "unresolved"),
        ("half the throughput", "throughput", "GB/s", "unresolved"),
        ("2x less energy", "energy", "J", "unresolved"),
        ("2x less memory", "memory", "MB", "supported"),
    ],
)
def test_no_stand_in_settles_a_speed(replaced, says, metric, unit, verdict):
    stand_ins = {"stand_ins": [{"for": {"impl": replaced}, "use": {"impl": "port"}}]}
    rows = [
        one
        for impl, value in (("new", 1.0), ("old", 2.0))
        for one in noisy("port" if impl == replaced else impl, value, metric=metric, unit=unit)
    ]
    claim = finding(says, top=stand_ins, about="algorithm")
    entry = score(claim, rows)
    assert (entry.verdict, entry.here) == (verdict, "supported")
    assert entry.independent is gated(claim, rows).passed is (verdict == "supported")


def test_one_claim_alone_says_which_device_it_is_for():
    verdicts = citeark.verify(finding("2x faster on an H100"), evidence(ratio_rows([2]), "A100"))
    assert "Holds on an A100 (the claim is for an H100)." in render_summary(verdicts)
