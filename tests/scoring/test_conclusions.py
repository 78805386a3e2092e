"""The label of a claim, its basis, its sentence, and the wording that is suggested."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import citeark
from citeark.reports.terminal.details import render
from tests.support import codes, evidence, finding, noisy, ratio_rows, reason, row

A100 = {"device": "A100"}


def concluded(claim, *files, **options):
    [conclusion] = citeark.verify(claim, list(files), **options).conclusions
    return conclusion


def on_ratios(says, ratios, top=None, **claim):
    grid = {"n": list(range(1, len(ratios) + 1))}
    return concluded(finding(says, grid, top, **claim), evidence(ratio_rows(ratios)))


def printed(ratios, device="A100"):
    rows = [
        row(impl, [value], params={"n": n}, rounding=0.0005)
        for n, ratio in enumerate(ratios, 1)
        for impl, value in (("new", 1), ("old", ratio))
    ]
    return evidence(rows, device, "reported")


def sizes(shares):
    """Cells in which `new` needs that share of the memory of `old`."""
    return [
        row(impl, [round(1000 * value)], "memory", "MB", {"n": n})
        for n, share in enumerate(shares, 1)
        for impl, value in (("new", share), ("old", 1))
    ]


@pytest.mark.parametrize(
    ("says", "ratios", "label"),
    [
        ("around 2x faster", [1.9, 2, 2.1], "holds"),
        ("around 2x faster", [1.4, 2, 2.9], "holds_on_average"),
        ("around 2x faster", [1.2, 1.3, 2], "best_case_only"),
        ("around 2x faster", [1.0, 1.1, 4], "best_case_only"),
        ("around 2x faster", [1.2, 1.3, 1.6], "overstated"),
        ("around 2x faster", [1.5, 4, 5], "understated"),
        ("around 2x faster", [1.75, 1.75, 1.75], "inconclusive"),
        ("around 2x faster", [1.2, 1.3, 1.75], "inconclusive"),
        ("around 2x faster", [2, 2, None], "not_checked"),
        ("around 2x faster", [1.1, 1.1, None], "not_checked"),
        ("around 2x faster", [1.2], "overstated"),
        ("around 2x faster", [3], "understated"),
        ("1.5–3x faster", [1.5, 2, 3], "holds"),
        ("1.5–3x faster", [1.9, 2, 2.1], "holds_on_average"),
        ("over 2x faster", [1.5, 3, 4], "holds_on_average"),
        ("at least 2x faster", [2.5, 3, 9], "holds"),
        ("at least 2x faster", [1.5, 3, 9], "overstated"),
        ("at least 2x faster", [1.5, 3, None], "overstated"),
        ("at least 2x faster", [2.5, 3, None], "not_checked"),
        ("at least 2x faster", [2, 3, 9], "inconclusive"),
        ("up to 3x faster", [1, 2, 9], "holds"),
        ("up to 3x faster", [3, None, None], "holds"),
        ("up to 3x faster", [1, 1.5, 2], "overstated"),
        ("up to 3x faster", [1, 1.5, None], "not_checked"),
        ("at most 5% slower", [1, 0.99, 0.8], "overstated"),
        ("at most 1.3x faster", [1, 1.1, 2], "understated"),
        ("2x slower", [0.2, 0.25], "overstated"),
        ("around 10x faster on average", [8, 20, 20], "understated"),
        ("around 10x faster on average", [1, 1, 28], "holds_on_average"),
        ("around 10x faster on average", [1, 1, 100], "inconclusive"),
        ("median 2x faster", [1, 2, 30], "holds"),
        ("median 2x faster", [1, 1.2, 30], "best_case_only"),
        ("30% faster", [1 / 0.7] * 2, "inconclusive"),
    ],
)
def test_the_first_row_that_fits_gives_the_label(says, ratios, label):
    conclusion = on_ratios(says, ratios)
    assert conclusion.label == label
    assert conclusion.basis == (None if label == "not_checked" else "as_published")
    is_as_claimed = label == "holds_on_average" and "on average" in says
    assert (conclusion.suggestion is None) == (label in ("holds", "not_checked") or is_as_claimed)


def test_a_statistic_that_the_finding_or_the_checker_names_is_the_typical_value():
    assert on_ratios("2x faster", [1, 1.2, 2], reading="max").label == "holds"
    assert on_ratios("2x faster", [1, 2, 2], reading="min").label == "overstated"
    assert on_ratios("2x faster", [2, 2, 3], reading="every").label == "understated"
    files = evidence(ratio_rows([1, 1.2, 30]))
    by_median = concluded(finding(), files, reading="median")
    assert by_median.label == "best_case_only" and "1.20× (median;" in by_median.sentence


def test_an_up_to_with_no_declared_grid_is_not_called_overstated():
    conclusion = concluded(finding("up to 3x faster"), evidence(ratio_rows([1, 2])))
    assert conclusion.label == "not_checked" and "`grid`" in conclusion.next.action


def test_a_value_whose_good_side_is_unknown_is_neither_over_nor_understated():
    def label(**claim):
        own = finding("5 widgets", subject={"impl": "new"}, metric="widgets", **claim)
        return concluded(own, evidence([row("new", [9], "widgets", "widgets")])).label

    assert [label(), label(better="higher"), label(better="lower")] == [
        "inconclusive",
        "understated",
        "overstated",
    ]


@pytest.mark.parametrize(
    ("says", "ratios", "code"),
    [
        ("around 10x faster on average", [8, 20, 20], "better_than_claimed"),
        ("median 10x faster", [2, 20, 20], "better_than_claimed"),
        ("around 10x faster on average", [2, 2, 12], "worse_than_claimed"),
        ("around 10x faster", [8, 20, 20], "worse_than_claimed"),
    ],
)
def test_better_than_claimed_goes_by_the_readings_that_were_scored(says, ratios, code):
    [entry] = citeark.verify(finding(says), evidence(ratio_rows(ratios))).claims
    assert (entry.verdict, codes(entry)) == ("refuted", [code])


def test_the_best_basis_gives_the_label_and_the_papers_own_numbers_stay_beside_it():
    claim = finding(top=A100)
    files = {
        "as_published": evidence(ratio_rows([2, 2]), "A100"),
        "other_hardware": evidence(ratio_rows([4, 4])),
        "own_numbers": printed([1.2, 1.3]),
        "model": evidence(ratio_rows([1.5, 2.7]), "A100", "modelled"),
    }
    found = []
    while files:
        one = concluded(claim, *files.values())
        found.append((one.basis, one.label, one.own_numbers))
        assert ("contradicted by the paper's own numbers" in one.sentence.lower()) == bool(
            one.own_numbers
        )
        del files[one.basis]
    assert found == [
        ("as_published", "holds", "overstated"),
        ("other_hardware", "understated", "overstated"),
        ("own_numbers", "overstated", "overstated"),
        ("model", "holds_on_average", None),
    ]


def test_only_overstated_own_numbers_are_said_to_contradict():
    one = concluded(finding(top=A100), printed([1.2, 2]))
    assert one.own_numbers == "best_case_only" and "ontradict" not in one.sentence
    elsewhere = concluded(finding(top=A100), printed([1.2, 1.3], "H100"))
    assert (elsewhere.label, elsewhere.own_numbers) == ("not_checked", None)


@pytest.mark.parametrize(("ratio", "words"), [(1.2, "Not reached"), (4, "Exceeded")])
def test_a_ratio_on_other_hardware_is_not_the_papers_error(ratio, words):
    one = on_ratios("2x faster", [ratio], A100)
    assert one.sentence.startswith(f"{words} on an H200 (the claim is for an A100)")
    assert not re.search("overstated|understated|refuted", one.sentence + one.phrase, re.I)


@pytest.mark.parametrize(
    ("says", "rows"),
    [
        ("under 5 ms", noisy("new", 9)),
        ("100 TFLOPs/s", noisy("new", 9, work=1e11, work_unit="FLOP")),
        ("50% of peak", noisy("new", 9, work=1e11, work_unit="FLOP")),
        ("72% utilisation", [row("new", [30], "utilisation", "%")]),
        ("300 W of power", [row("new", [700], "power", "W")]),
    ],
)
def test_a_time_or_a_rate_on_other_hardware_gives_no_label(says, rows):
    verdicts = citeark.verify(finding(says, top=A100, subject={"impl": "new"}), evidence(rows))
    [one], [entry] = verdicts.conclusions, verdicts.claims
    assert (entry.here, entry.assessment) == ("refuted", None)
    assert (one.label, one.basis, one.datasets, one.missing) == (
        "not_checked",
        None,
        [],
        "runs on an A100",
    )
    assert "refuted" not in render(verdicts).lower()


def test_a_stand_in_or_a_reduced_run_gives_no_label_but_for_an_algorithm():
    top = {"stand_ins": [{"for": {"impl": "secret"}, "use": {"impl": "new"}}]}
    sides = {"subject": {"impl": "secret"}, "baseline": {"impl": "old"}}
    one = on_ratios("2x faster", [1.1], top, **sides)
    assert one.sentence == "Not checked: only a substitute for secret was run."
    claim = finding("50% less memory", top=top, **sides, about="algorithm")
    one = concluded(claim, evidence(sizes([0.5])))
    assert (one.label, one.basis) == ("holds", "as_published") and "independent" in one.sentence
    assert concluded(finding(), evidence(ratio_rows([2]), reduced="small")).label == "not_checked"


def test_bytes_count_as_published_on_any_device_if_the_claim_says_so():
    bases = [
        concluded(finding("50% less memory", top=A100, **more), evidence(sizes([0.5]))).basis
        for more in ({}, {"device": "any"})
    ]
    assert bases == ["other_hardware", "as_published"]


def test_datasets_of_the_best_basis_that_disagree_are_mixed_and_each_is_given():
    files = evidence(ratio_rows([2]), "NVIDIA L4"), evidence(ratio_rows([1.2]), "Tesla T4")
    one = concluded(finding(), *files)
    assert one.label == "mixed"
    assert "holds on an L4, with 2.00×; overstated on a T4, with 1.20×" in one.sentence


def test_a_dataset_does_not_lose_its_say_by_lacking_a_cell():
    def with_partial(ratios):
        claim = finding(grid={"n": [1, 2, 3]})
        return concluded(claim, evidence(ratio_rows([2] * 3)), evidence(ratio_rows(ratios), "L4"))

    assert with_partial([2, 2, None]).label == "holds"
    one = with_partial([0.5, 0.5, None])
    assert (
        one.label == "mixed"
        and "0.500× (geometric mean) over 2 of 3 configurations" in one.sentence
    )
    assert one.suggestion == "0.50–2.0× the speed"


def test_the_sentence_says_what_the_typical_value_hides():
    one = on_ratios("2–6x faster", [0.8, 4, 4.5])
    assert "2.43× (geometric mean; range 0.80" in one.sentence
    assert "reverses in 1 of 3 configurations" in one.sentence
    assert "the least is 0.801×, not 2×; the greatest is 4.50×, not 6×" in one.sentence
    saving = concluded(finding("20–80% less memory"), evidence(sizes([0.8, 0.5])))
    assert "he greatest is 50% less, not 80%" in saving.sentence
    above = on_ratios("2–6x faster", [4, 6])
    assert "he least is 4.00×, not 2×" in above.sentence


def test_only_a_bad_label_names_the_assumption_that_it_rests_on():
    assumed = "The pass is taken as forward"
    bad, good = (on_ratios("2x faster", [r], assumes=f"{assumed}.") for r in (1.2, 2))
    assert assumed in bad.sentence and assumed not in good.sentence


def test_savings_are_printed_as_the_words_give_them():
    verdicts = citeark.verify(finding("80% less memory"), evidence(sizes([0.24, 0.24, 1.1])))
    assert "(geometric mean; range 10% more to 76% less)" in verdicts.conclusions[0].sentence
    assert [pair.ratio for pair in verdicts.claims[0].pairs] == pytest.approx([0.24, 0.24, 1.1])
    text = render(verdicts, details=True)
    assert verdicts.conclusions[0].suggestion == "-10 to 76% less memory"
    assert "76.0↓" in text and "79–81% less" in text and "0.24" not in text


def test_advice_counts_processes_only_while_a_run_could_have_them():
    def advised(ratio):
        claim = finding("at least 2x faster", top={"workload": "matmul"})
        verdicts = citeark.verify(claim, evidence(ratio_rows([ratio], noise=0.03)))
        return verdicts.conclusions[0], verdicts.claims[0]

    found = [
        (one, reason(entry, "insufficient_precision"))
        for one, entry in (advised(ratio / 1000) for ratio in range(1980, 2020, 2))
        if one.label == "inconclusive"
    ]
    near = [(one, why) for one, why in found if "unlikely to help" in one.sentence]
    far = [(one, why) for one, why in found if "more runs would help" in one.sentence]
    assert near and far and len(near + far) == len(found)
    assert all(one.next.command is why.command is None and "edge" in why.next for one, why in near)
    assert all(int(one.next.command.rpartition("--processes ")[2]) <= 20 for one, _ in far)


def test_an_arm_that_could_not_be_built_is_named():
    [claim] = citeark.load_findings("flashattention-2/speedups")
    cell = {"seq_len": 512, "head_dim": 64, "causal": True, "pass": "backward"}
    rows = [*noisy("flash2", 1, cell), row("triton_ops", "unavailable", params=cell)]
    one = concluded(claim.narrowed_to(["backward-triton"]), evidence(rows, "A100-SXM4-80GB"))
    assert (one.label, one.missing) == ("not_checked", "runs of Triton")
    assert one.next.action == "Add runs of Triton. impl=triton_ops was unavailable."
    why = "the environment triton_ops is not built: a.whl is not the pinned file"
    rows[-1] = row("triton_ops", "unavailable", params=cell, message=why)
    one = concluded(claim.narrowed_to(["backward-triton"]), evidence(rows, "A100-SXM4-80GB"))
    assert one.next.action.startswith("Correct `environments.triton_ops`")
    assert one.next.command == "citeark build flashattention-2/speedups"


def test_the_papers_own_numbers_say_why_they_give_no_label():
    claim = finding(grid={"n": [1, 2, 3]}, top=A100)
    one = concluded(claim, printed([2, 2]), evidence(noisy("new", 1, {"n": 1})))
    assert "the paper's own numbers lack 1 of 3 configurations" in one.phrase


def test_a_contradiction_by_the_papers_own_numbers_is_in_the_bottom_line():
    audit = citeark.report(finding(top=A100), [printed([1.2]), evidence(ratio_rows([2]))])
    assert audit.papers[0].bottom_line.endswith("it is contradicted by the paper's own numbers")


def test_differences_go_with_any_run_and_not_with_the_papers_numbers():
    claim = finding(differences=["a later release"])
    found = [
        concluded(claim, evidence(ratio_rows([2]), origin=origin)).differences
        for origin in ("measured", "imported", "reported")
    ]
    assert found == [["A later release."], ["A later release."], []]


def test_a_value_beside_an_edge_gets_the_digit_that_shows_its_side():
    assert "62.1% less" in concluded(finding("60% less memory"), evidence(sizes([0.379]))).sentence


def test_cells_of_another_quantity_get_a_where_that_leaves_them_out():
    rows = [
        row(impl, [value], metric, unit, {"mode": mode})
        for mode, metric, unit in (("full", "memory", "MB"), ("forward", "energy", "J"))
        for impl, value in (("new", 1), ("old", 2))
    ]
    one = concluded(finding("50% less memory"), evidence(rows))
    assert '`where: {"mode": ["full"]}`' in one.next.action
    assert concluded(finding("50% less memory", where={"mode": "full"}), evidence(rows)).basis


@pytest.mark.parametrize(
    ("says", "ratios", "suggestion"),
    [
        ("around 2x faster, forward", [1.34, 1.91], "1.3–1.9× faster (forward)"),
        ("2x faster", [0.5, 0.7], "1.4–2.0× slower"),
        ("2x faster", [0.6, 1.5], "0.60–1.5× the speed"),
        ("2x faster", [1], "1.00× the speed"),
        ("up to 9x faster", [2, 4.1], "up to 4.1× faster"),
        ("10x faster on average", [4, 4], "4.0× faster on average"),
        ("90% faster", [1.2, 1.4], "20–40% faster"),
        ("at least 2x faster", [1.5, 3, None], "up to 3.0× faster"),
    ],
)
def test_the_suggestion_keeps_the_kind_of_statement(says, ratios, suggestion):
    assert on_ratios(says, ratios).suggestion == suggestion


TIMES = [
    *("around 2x faster", "1.5–3x faster", "up to 3x faster", "at least 2x faster", "30% faster"),
    *("40% less time", "2x slower", "at most 10% slower", "2x the throughput", "halves the time"),
    *("3x faster on average", "median 2x faster", "2x lower latency", "80% of the baseline"),
    *("20% higher throughput", "twice as fast", "up to 5% overhead", "over 2x faster, forward"),
]
SIZES = ["40% less memory", "3x less memory", "up to 80% less memory", "20–50% more memory"]
LEVELS = {
    "under 2 ms": ("time", "ms"),
    "1.5 ms latency": ("time", "ms"),
    "up to 3 GB/s": ("throughput", "GB/s"),
    "2 MB of memory": ("memory", "MB"),
    "3.5% accuracy": ("accuracy", "%"),
    "2 points higher accuracy": ("accuracy", "%"),
}


def sample(says, values, noise):
    """A claim with these words, and evidence of its kind."""
    metric, unit = LEVELS.get(says) or (("memory", "MB") if says in SIZES else ("time", "ms"))
    is_level = says in LEVELS and "points" not in says
    rows = [
        one
        for n, value in enumerate(values)
        for impl, own in (("new", value), ("old", 1.5))
        for one in noisy(impl, own, {"n": n}, noise=noise, metric=metric, unit=unit)
    ]
    sides = {"subject": {"impl": "new"}} if is_level else {}
    return lambda words: finding(words, {"n": list(range(len(values)))}, **sides), evidence(rows)


@settings(max_examples=150)
@given(
    st.sampled_from([*TIMES, *SIZES, *LEVELS]),
    st.lists(st.floats(0.05, 30), min_size=1, max_size=4),
    st.sampled_from([0.001, 0.05]),
)
def test_a_suggestion_is_one_claim_that_holds_on_the_same_evidence(says, values, noise):
    claim_of, files = sample(says, values, noise)
    verdicts = citeark.verify(claim_of(says), files)
    [one] = verdicts.conclusions
    assert 1 <= len(re.findall(r"\.(?: [A-Z]|$)", one.sentence)) <= 2
    assert len(render(verdicts).splitlines()) <= 15
    assert (one.label == "holds") == (verdicts.claims[0].here == "supported")
    assert (one.suggestion is None) == (one.label in ("holds", "not_checked"))
    if one.suggestion:
        assert concluded(claim_of(one.suggestion), files).label in ("holds", "holds_on_average")
