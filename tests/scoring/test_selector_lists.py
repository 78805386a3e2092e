"""A selector may list alternatives."""

import pytest

import citeark
from tests.support import evidence, finding, measure, noisy, row, save, score, workload_finding

EITHER = {"subject": {"impl": "new"}, "baseline": {"impl": ["old", "older"]}}


def cells(*times):
    return [one for impl, n, time in times for one in noisy(impl, time, {"n": n}, noise=0)]


def ratios(entry):
    return [(pair.params, pytest.approx(pair.ratio)) for pair in entry.pairs]


def test_each_cell_pairs_with_the_alternatives_that_were_run():
    rows = cells(("new", 1, 1), ("old", 1, 2), ("new", 2, 1), ("old", 2, 3), ("older", 2, 4))
    rows.append(row("older", "unavailable", params={"n": 1}))
    entry = score(finding(**EITHER), rows)
    assert not entry.missing
    assert ratios(entry) == [
        ({"n": 1, "impl": "old"}, 2),
        ({"n": 2, "impl": "old"}, 3),
        ({"n": 2, "impl": "older"}, 4),
    ]


def test_an_alternative_that_no_pair_has_is_named():
    [one] = citeark.verify(
        finding(**EITHER), evidence(cells(("new", 1, 1), ("old", 1, 2)))
    ).conclusions
    assert one.cautions == ["No pair has older, which a selector lists."]


def test_an_alternative_that_failed_and_a_cell_with_none_have_no_value():
    rows = cells(("new", 1, 1), ("old", 1, 2), ("new", 2, 1))
    entry = score(finding(**EITHER), [*rows, row("older", "crashed", params={"n": 1})])
    assert [(gap.params["n"], gap.status) for gap in entry.missing] == [
        (1, "crashed"),
        (2, "missing"),
    ]
    assert entry.verdict == "unresolved"


def test_a_list_that_both_sides_have_pairs_each_value_with_itself():
    sides = {"subject": {"impl": "new", "n": [1, 2]}, "baseline": {"impl": "old", "n": [2, 1]}}
    rows = cells(
        *((impl, n, n * n if impl == "old" else n) for impl in ("new", "old") for n in (1, 2, 3))
    )
    assert ratios(score(finding(**sides), rows)) == [({"n": 1}, 1), ({"n": 2}, 2)]


def test_two_lists_of_one_parameter_keep_both_values():
    sides = {"subject": {"impl": ["a", "b"]}, "baseline": {"impl": ["c", "d"]}}
    entry = score(finding(**sides), cells(("b", 1, 1), ("c", 1, 2)))
    assert ratios(entry) == [({"n": 1, "impl": "b", "baseline impl": "c"}, 2)]


def test_imported_alternatives_may_be_spelt_in_any_case():
    path = save("r.csv", "Impl,n,time_ms\nNew,1,1\nOld,1,2\nNew,2,1\nOlder,2,2\n")
    assert len(citeark.verify(finding(**EITHER), path).claims[0].pairs) == 2


def test_a_run_measures_every_alternative():
    source = """
        workload = citeark.Workload()
        for name in ("new", "old", "older", "other"):
            workload.implementation(name)(lambda: 1)
    """
    measured = measure(workload_finding(source, **EITHER))
    assert {one.params["impl"] for one in measured.measurements} == {"new", "old", "older"}


@pytest.mark.parametrize(
    ("baseline", "cause"),
    [([], "lists no value"), (list(range(101)), "over 100 alternatives"), ([["old"]], "baseline")],
)
def test_a_bad_list_is_refused(baseline, cause):
    path = workload_finding("", baseline={"impl": baseline})
    with pytest.raises(citeark.InputError, match=cause):
        citeark.load_findings(path)


def test_a_cell_cannot_be_on_both_sides():
    claim = finding(subject={"impl": "new"}, baseline={"impl": ["new", "old"]})
    with pytest.raises(citeark.InputError, match="both select"):
        citeark.verify(claim, evidence(cells(("new", 1, 1), ("old", 1, 2))))
