"""Which rows of a table are repeats, which are other cases, and which are other runs."""

import pytest

import citeark
from citeark.importers.common.dates import moments_of
from tests.importers.results import imported
from tests.importers.tables import passes


def cells(text, *names, **options):
    rows = imported(text, **options).measurements
    return [(*map(row.params.get, names), row.samples) for row in rows]


def markdown(header, *rows):
    lines = [header, ",".join(["---"] * len(header.split(","))), *rows]
    return "".join(f"| {line.replace(',', ' | ')} |\n" for line in lines) + "\n"


@pytest.mark.parametrize("blank", ["", "〃"])
def test_a_label_that_is_written_once(blank):
    rows = ["new,a,1.5", f"{blank},b,2.5", "old,a,3.5", f"{blank},b,4.5"]
    expected = [("new", [1.5]), ("new", [2.5]), ("old", [3.5]), ("old", [4.5])]
    assert cells("\n".join(["impl,test,time_ms", *rows]), "impl") == expected
    assert cells(markdown("impl,test,time_ms", *rows), "impl") == expected


def test_a_blank_may_be_a_value():
    text = "quant,model,ms\nint8,a,1.5\n,a,2.5\n"
    assert cells(text, "quant") == [("int8", [1.5]), (None, [2.5])]
    with pytest.raises(citeark.InputError, match=r":3: impl is blank.*impl=param"):
        imported("test,impl,ms\na,new,1.5\nb,,2.5\n")


def test_tables_with_the_same_cases_are_sections():
    small, large = (markdown("impl,ms", *rows) for rows in (["new,1.5"], ["new,2.5"]))
    expected = [("Small", [1.5]), ("Large", [2.5])]
    assert cells(f"# Results\n\n## Small\n\n{small}## Large\n\n{large}", "section") == expected
    assert cells(f"Small:\n\n{small}Large:\n\n{large}", "section") == expected
    assert cells("Small\nimpl,ms\nnew,1.5\n\nLarge\nimpl,ms\nnew,2.5\n", "section") == expected


def test_a_readme_with_tables_of_several_kinds():
    text = "# Tool\n\nIt fails loudly. Use a | b.\n\n" + markdown("option,default", "jobs,4")
    text += "## Speed\n\n" + markdown("impl,Time (ms)", "**new**,**2.01**", "old,9.04")
    text += "## Size\n\n" + markdown("impl,Time (s),Memory (MB)", "other,1.5,10.5")
    assert passes(text)
    assert len(imported(text).measurements) == 4


@pytest.mark.parametrize(
    "text",
    [
        "name,mean_ms,std_ms\nmap,1.5,0.1\nmap,4.5,0.1\n",
        "name,ms\nmap,1.5\nmap,900.5\n",
        "date,name,ms\n2031-02-03,map,1.5\n2031-02-04,map,1.5\n2031-02-04,map,900.5\n",
        "name,ms\n" + "map,1.5\n" * 5 + "map,90.5\n" * 5,
        "name,ms\nmap,1.5\nname,ms\nmap,900.5\n",
    ],
)
def test_unlike_rows_are_no_repeats(text):
    with pytest.raises(citeark.InputError, match="too far apart"):
        imported(text)


def test_samples_may_have_outliers():
    assert cells("name,ms\nmap,90.5\n" + "map,1.5\n" * 4) == [([90.5, 1.5, 1.5, 1.5, 1.5],)]
    assert cells("name,run,ms\nmap,1,90.5\nmap,2,1.5\n") == [([90.5, 1.5],)]


def history(header, stamps):
    """The last run is no faster."""
    times = ["2.01"] * (len(stamps) - 1) + ["8.51"]
    rows = (f"{one},new,{time}\n{one},old,9.04\n" for one, time in zip(stamps, times, strict=True))
    return f"{header},impl,time_ms\n{''.join(rows)}"


@pytest.mark.parametrize(
    ("header", "spelling", "last"),
    [
        ("date", "2031-02-2{}", "2031-02-28"),
        ("run_date", "2{}/02/2031", "2031-02-28"),
        ("Day", "Feb 2{} 2031", "2031-02-28"),
        ("started_at", "2031-02-03 04:0{}:00", "2031-02-03T04:08:00"),
        ("timestamp", "19000{}0000", "2030-03-18T16:00:00+00:00"),
        ("date", "03/0{}/2031", None),
        ("date,build_number", "2031-02-2{0},{0}", "2031-02-28"),
    ],
)
def test_each_date_is_a_run(header, spelling, last):
    evidence = imported(history(header, [spelling.format(n) for n in range(4, 9)]))
    assert len({row.run for row in evidence.measurements}) == 5
    assert len(evidence.by_cell()) == 2
    assert last is None or evidence.runs[evidence.measurements[-1].run].created == last


@pytest.mark.parametrize(
    ("header", "spelling"),
    [
        ("date", "2031-02-0{}"),
        ("date", "03/0{}/2031"),
        ("nightly", "2031-02-0{}"),
        ("commit", "abc123{}"),
        ("date,sha", "2031-02-0{0},abc123{0}"),
        ("date,version", "2031-02-0{0},1.{0}.0"),
    ],
)
def test_old_rows_do_not_outvote_the_newest(header, spelling):
    text = history(header, [spelling.format(n) for n in range(1, 10)])
    for last, is_passed in (("8.51", False), ("", False), ("FAILED", False), ("2.02", True)):
        assert passes(text.replace("8.51", last), "over 2x faster on average") == is_passed


def test_each_commit_is_a_run_and_a_parameter():
    evidence = imported(history("commit", ["abc1234", "def5678"]))
    found = {(evidence.runs[row.run].commit, row.params["commit"]) for row in evidence.measurements}
    assert found == {("abc1234", "abc1234"), ("def5678", "def5678")}


def test_each_side_may_be_of_its_own_commit():
    assert passes("impl,time_ms,commit\nold,9.04,abc1234\nnew,2.01,def5678\n")


def test_a_table_that_was_appended_to_holds_several_runs():
    again = "impl,ms\nnew,1.5\nnew,1.6\n" * 2
    recounted = "impl,run,ms\n" + "new,1,1.5\nnew,2,1.6\n" * 2
    assert cells(again) == cells(recounted) == [([1.5, 1.6],)] * 2


def test_samples_with_a_time_each_are_one_run():
    rows = "".join(f"2031-02-03 04:05:{at:02},new,1.5\n" for at in range(20))
    evidence = imported(f"timestamp,impl,ms\n{rows}")
    assert (len(evidence.measurements), evidence.created) == (1, "2031-02-03T04:05:00")
    assert cells("timestamp,impl,ms\n0.25,new,1.5\n0.75,new,1.6\n") == [([1.5, 1.6],)]


@pytest.mark.parametrize(
    ("text", "iso"),
    [
        ("2031/2/3", "2031-02-03"),
        ("3.2.2031", "2031-02-03"),
        ("3rd February 2031", "2031-02-03"),
        ("Feb 3, 2031, 4:05 PM", "2031-02-03T16:05:00"),
        ("Mon Feb  3 04:05:06 UTC 2031", "2031-02-03T04:05:06+00:00"),
        ("2031-02-03T04:05:06.5+01:00", "2031-02-03T04:05:06.500000+01:00"),
        ("20310203-040506", "2031-02-03T04:05:06"),
        ("20310203", "2031-02-03"),
        ("03/03/2031", "2031-03-03"),
        ("03/02/2031", None),
        ("3/2/31", None),
        ("04:05:06", None),
    ],
)
def test_dates(text, iso):
    assert moments_of([text])[text].iso == iso
