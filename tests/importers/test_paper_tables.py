"""A paper's own tables as reported evidence."""

from pathlib import Path

import pytest

import citeark
from citeark.api.import_ import import_results
from tests.documents.tables.test_pdf_tables import ROWS, Sheet
from tests.support import cli, finding, finding_document, save

ARMS = {"subject": {"impl": "Zip"}, "baseline": {"impl": "Gzip"}}
README = """# Zip

## Encoding

| Input | Zip (ms) | Gzip (ms) | Ratio |
|---|---|---|---|
| wiki | **1.0** ± 0.2 | 2.1 | 3.5 |
| logs | 4 | OOM | – |

## Decoding

| Library | Latency (us) | Memory |
|---|---|---|
| Zip | 1,200 | 12 |
"""


@pytest.fixture(autouse=True)
def readme():
    Path("README.md").write_text(README, encoding="utf-8")


def rows_of(file="README.md", **keywords):
    [evidence] = import_results(file, **{"origin": "reported"} | keywords)
    assert evidence.origin == "reported"
    return [
        (
            {key: value for key, value in row.params.items() if key not in ("name", "case")},
            row.metric,
            (row.samples[0], row.unit, row.rounding) if row.samples else row.status,
        )
        for row in evidence.measurements
    ]


def test_labels_become_parameters_and_values_are_exact_to_their_rounding():
    assert rows_of(table="1") == [
        ({"input": "wiki", "impl": "Zip"}, "time", (1, "ms", 0.05)),
        ({"input": "wiki", "impl": "Gzip"}, "time", (2.1, "ms", 0.05)),
        ({"input": "wiki"}, "ratio", (3.5, "ratio", 0.05)),
        ({"input": "logs", "impl": "Zip"}, "time", (4, "ms", 0.5)),
        ({"input": "logs", "impl": "Gzip"}, "time", "out_of_memory"),
        ({"input": "logs"}, "ratio", "not_run"),
    ]


def test_a_column_with_no_unit_is_left_out_until_it_is_given_one(caplog):
    assert rows_of(table="decoding") == [({"impl": "Zip"}, "time", (1200, "us", 0.5))]
    assert "want of a unit that fits: Memory; add --unit" in caplog.text
    given = rows_of(table="2", unit={"Memory": "MB"}, values="Memory")
    assert given == [({"impl": "Zip"}, "memory", (12, "MB", 0.5))]


def test_another_label_may_be_the_implementation():
    [first, *_] = rows_of(table="1", column={"input": "impl", "Ratio": "ignore"})
    assert first[0] == {"impl": "wiki", "column": "Zip"}


def test_a_pdfs_table_has_its_caption_and_page_and_is_scored_as_own_numbers():
    Sheet().text("Table 3: Time (ms).").table(ROWS).canvas.save()
    Path("paper.pdf").rename("2301.00001")
    cli("import", "2301.00001", "--table", "3", "-o", "own.json")
    [evidence] = citeark.load_evidence("own.json")
    assert evidence.source == "2301.00001, table 3 (page 1): Time (ms)."
    [conclusion] = citeark.verify(
        finding("1.7x faster", {"input": ["wiki"]}), "own.json"
    ).conclusions
    [entry] = citeark.verify(finding("1.7x faster", {"input": ["wiki"]}), "own.json").claims
    assert conclusion.basis == "own_numbers"
    assert entry.pairs[0].interval == pytest.approx((2.45 / 1.55, 2.55 / 1.45))


def test_the_form_of_a_papers_folder_gives_the_same_values():
    Path("zip/reported").mkdir(parents=True)
    Path("zip/paper.yaml").write_text("citeark: 1\npaper: zip\n")
    save("zip/speed.yaml", finding_document("2.1x faster", {"input": ["wiki"]}, **ARMS))
    cli("import", "README.md", "--origin", "reported", "-o", "zip/reported/readme.yaml")
    text = Path("zip/reported/readme.yaml").read_text()
    assert "table 1 (README.md:5): Encoding" in text and "oom" in text
    [entry] = [one for one in citeark.verify("zip/speed.yaml").claims if one.origin == "reported"]
    assert entry.pairs[0].interval == pytest.approx((2.05 / 1.05, 2.15 / 0.95))


def test_a_csv_file_is_exact_to_the_digits_that_it_has():
    Path("own.csv").write_text("impl,time_ms\nnew,2\nold,1234.25 ± 3\n", encoding="utf-8")
    assert [row[2] for row in rows_of("own.csv")] == [(2, "ms", 0.5), (1234.25, "ms", 0.005)]


@pytest.mark.parametrize(
    ("file", "keywords", "message"),
    [
        ("README.md", {"table": "7"}, "'7' is no table's number or words; use one of: table 1"),
        ("README.md", {"values": "Ration"}, "no column 'Ration'; did you mean 'Ratio'"),
        ("README.md", {"origin": "measured"}, "--origin: 'measured'"),
        ("p.tex", {"origin": "imported"}, "are reported values"),
        ("own.csv", {"table": "1"}, "--table is for a PDF"),
        ("p.tex", {}, "no table of numbers"),
        ("p.tex", {"table": "figure 1"}, "figure 1 is not read: what it shows is not in"),
    ],
)
def test_bad_input_names_its_cause(file, keywords, message):
    Path("p.tex").write_text(r"\begin{figure}\caption{A plot}\end{figure}")
    with pytest.raises(citeark.InputError, match=message):
        rows_of(file, **keywords)


def test_a_column_that_nothing_explains_is_given_no_meaning():
    Path("loc.md").write_text(
        "Table 1: All were run ten times. Standard error is by resampling.\n\n"
        "| Application | Speedup | LOC |\n|---|---|---|\n| zip | 2.5% | 3 |\n| tar | 9.4% | 7 |\n"
    )
    assert rows_of("loc.md")[1] == (
        {"application": "zip", "column": "LOC"},
        "value",
        (3, "value", 0.5),
    )


def test_the_labels_beside_it_tell_whether_a_label_is_a_metric():
    Path("moe.md").write_text(
        "Table 1: Models with equal numbers of parameters.\n\n"
        "| Metric | Dense | Hash Layer | Switch |\n|---|---|---|---|\n"
        "| FLOPs per token | 2.5 | 2.6 | 2.7 |\n| Trivia (Acc.) | 4.5 | 4.6 | 4.7 |\n"
        "| Algebra | 6.5 | 6.6 | 6.7 |\n"
    )
    assert [row[:2] for row in rows_of("moe.md")[1::3]] == [
        ({"impl": "Hash Layer"}, "flops per token"),
        ({"metric": "Trivia (Acc.)", "impl": "Hash Layer"}, "acc."),
        ({"metric": "Algebra", "impl": "Hash Layer"}, "value"),
    ]


def test_neither_a_size_nor_a_part_of_a_cell_is_an_implementation():
    Path("sizes.html").write_text(
        "<table><tr><th rowspan=2>Set<th colspan=2>Zip<th colspan=2>Rar"
        "<tr><th>1B<th>8B<th>1B<th>8B<tr><td>wiki<td>1.5 / 2.5<td>3.5<td>4.5<td>5.5</table>"
    )
    assert rows_of("sizes.html")[1][0] == {"set": "wiki", "part": 2, "impl": "Zip", "column": "1B"}
