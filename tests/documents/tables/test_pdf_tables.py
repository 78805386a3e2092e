from pathlib import Path

import pypdfium2
import pytest

from citeark.documents.load import read_paper
from citeark.errors import InputError
from citeark.store import limits
from tests.documents.pdfs import FILLER
from tests.documents.tables.reading import cells, floats_of
from tests.documents.tables.sheets import WIDTH, Sheet

ROWS = ["Input|new|old", "-", "wiki|*1.5|2.5", "web crawl|3.5|OOM"]
VALUES = {"wiki | new": 1.5, "wiki | old": 2.5, "web crawl | new": 3.5, "web crawl | old": None}


@pytest.mark.parametrize("rules", ["booktabs", "grid", "none"])
@pytest.mark.parametrize("is_above", [True, False])
def test_a_table_in_one_of_two_columns(rules, is_above):
    sheet = Sheet().text(FILLER, FILLER)
    caption = ("Table 3: Time (ms) of each system on each of the inputs, as the", "median of five.")
    if is_above:
        sheet.text(*caption).table(ROWS, rules)
    else:
        sheet.table(ROWS, rules).text(*caption)
    [table] = sheet.text(FILLER, FILLER).at(318).text(*[FILLER] * 20).read()
    assert (table.number, table.location.page, table.row_headers) == ("3", 1, ("Input",))
    assert table.caption == " ".join(caption).removeprefix("Table 3: ")
    assert cells(table) == VALUES
    assert [(one.unit, one.is_bold) for one in table.values[:2]] == [("ms", True), ("ms", False)]


@pytest.mark.parametrize(
    ("lines", "found"),
    [
        (["TABLE III", "TIMES OF THE SYSTEMS"], [("table", "III")]),
        (["Table A.1 | Times."], [("table", "A.1")]),
        (["Figure 2. Times."], [("figure", "2")]),
        (["Fig. 2 Times of the systems"], [("figure", "2")]),
        (["Table 2 shows the times."], []),
        ([f"{FILLER} in", "Table 2. The times are short."], []),
    ],
)
def test_captions(lines, found):
    assert [(one.kind, one.number) for one in Sheet().text(*lines).read()] == found


@pytest.mark.parametrize("short_rules", [[], ["-1 4", "-4 7"]])
def test_a_header_spans_the_columns_that_it_is_centred_over(short_rules):
    rows = ["|A100|<|<|H100|<|<", *short_rules, "Input|a|b|c|a|b|c", "-", "x|1.5|2|3|4|5|6.5"]
    [table] = Sheet().text("Table 1: Times.").table(rows).read()
    assert list(cells(table)) == [
        f"x | {top} > {name}" for top in ("A100", "H100") for name in "abc"
    ]


def test_the_lines_of_a_header_are_one_label():
    rows = ["|Time|Memory", "Input|(ms)|(GB)", "-", "x|1.5|2.5"]
    [table] = Sheet().text("Table 1: Costs.").table(rows).read()
    assert cells(table, "unit") == {"x | Time (ms)": "ms", "x | Memory (GB)": "GB"}


@pytest.mark.parametrize(
    "body",
    [
        ["Small|a|1.5", "|b|2.5", "|c|3.5", "Large|a|4.5", "|b|5.5", "|c|6.5"],
        ["|a|1.5", "Small|b|2.5", "|c|3.5", "|a|4.5", "Large|b|5.5", "|c|6.5"],
        ["|a|1.5", "Small|b|2.5", "|c|3.5", "-", "|a|4.5", "Large|b|5.5", "|c|6.5"],
        ["*Small", "a||1.5", "b||2.5", "c||3.5", "*Large", "a||4.5", "b||5.5", "c||6.5"],
    ],
)
def test_groups_of_rows(body):
    header = "Size|Input|ms" if "|" in body[0] else "Input||ms"
    [table] = Sheet().text("Table 1: Times.").table([header, "-", *body]).read()
    names = [f"{group} > {name} | ms" for group in ("Small", "Large") for name in "abc"]
    assert cells(table) == dict(zip(names, [1.5, 2.5, 3.5, 4.5, 5.5, 6.5], strict=True))


def test_labels_whose_rows_are_in_doubt_are_not_guessed():
    body = [
        "|a|1.5",
        "Small|b|2.5",
        "|c|3.5",
        "|d|4.5",
        "|e|5.5",
        "|f|6.5",
        "Large|g|7.5",
        "|h|8.5",
    ]
    [table] = Sheet().text("Table 1: Times.").table(["Size|Input|ms", "-", *body]).read()
    assert (table.values, table.not_read) == ((), "it is not clear which rows its labels are of")


def test_headers_that_do_not_tell_columns_apart_are_not_guessed():
    [table] = Sheet().text("Table 1: Times.").table(["Input|a|a", "-", "x|1.5|2.5"]).read()
    assert not table.values and "which columns" in table.not_read


def test_a_row_of_sizes_tells_columns_of_one_name_apart():
    rows = ["Model|Zip|Zip", "-", "Parameters|0.6B|8B", "-", "MMLU|41.5|72.5"]
    [table] = Sheet().text("Table 1: Scores.").table(rows).read()
    assert cells(table) == {"MMLU | Zip > 0.6B": 41.5, "MMLU | Zip > 8B": 72.5}


def numbered(number):
    return ["Input|ms", "-", f"a|{number}.5", "b|9.5"]


def first_values(tables):
    return [table.values[0].number if table.values else None for table in tables]


def test_stacked_tables_and_tables_side_by_side_keep_their_own_captions():
    sheet = Sheet()
    for number in (1, 2, 3):
        sheet.table(numbered(number)).text(f"Table {number}: Times.")
    sheet.at(200).table(numbered(4)).text("Table 4: Times.")
    assert first_values(sheet.read()) == [1.5, 2.5, 3.5, 4.5]


def test_the_caption_of_a_picture_does_not_take_its_neighbours_table():
    sheet = Sheet().text("Table 1: Times.").table(numbered(1)).page()
    sheet.text("Table 2: Times.").table(numbered(2)).text("Table 3: A picture.")
    assert first_values(sheet.read()) == [1.5, 2.5, None]


def test_a_table_that_is_called_a_figure():
    [figure] = Sheet().table([*ROWS, "gcc|4.5|5.5"]).text("Figure 1: Times.").read()
    assert (figure.kind, cells(figure)["gcc | old"], figure.not_read) == ("figure", 5.5, None)


@pytest.mark.parametrize("shown", [0, 90])
def test_a_sideways_table(shown):
    sheet = Sheet()
    sheet.canvas.translate(800, 0)
    sheet.canvas.rotate(90)
    sheet.text("Table 1: Times.").table(ROWS).canvas.save()
    pdf = pypdfium2.PdfDocument("paper.pdf")
    pdf[0].set_rotation(shown)
    pdf.save("turned.pdf")
    assert cells(floats_of("turned.pdf")[0]) == VALUES


def test_tables_are_read_from_a_file_whose_figures_cannot_be():
    Sheet().text("Table 1: Times.").table(ROWS).text("Figure 1: A plot.").canvas.save()
    path = Path("paper.pdf")
    path.write_bytes(path.read_bytes().replace(b"/Type /Page", b"/Tipe /Page"))
    table, figure = floats_of(path)
    assert cells(table) == VALUES and figure.not_read


def test_progress_counts_the_pages_with_captions_and_too_many_are_refused(monkeypatch):
    Sheet().text("Table 1: A.").page().text(FILLER).page().text("Table 2: B.").canvas.save()
    steps = []
    read_paper(Path("paper.pdf"), "", floats=True, progress=lambda *step: steps.append(step))
    assert steps == [(1, 2), (2, 2)]
    monkeypatch.setattr(limits, "FLOAT_PAGES", 1)
    with pytest.raises(InputError, match="over 1 pages have tables or figures"):
        floats_of("paper.pdf")


@pytest.mark.parametrize("limit", ["PAGE_SHAPES", "PAGE_RULES", "PRINTED_TABLE_CELLS"])
def test_a_table_past_a_limit_is_not_read(limit, monkeypatch):
    monkeypatch.setattr(limits, limit, 2)
    [table] = Sheet().text("Table 1: Times.").table(ROWS).read()
    assert not table.values and "over 2 " in table.not_read


def test_single_digits_that_are_drawn_at_once_stay_apart():
    sheet = Sheet().text("Table 1: Times.").table(["Threads||", "-", "x|1.5|2.5"])
    sheet.canvas.drawString(54 + 1.45 * WIDTH, 698, "15", charSpace=WIDTH - 4.5)
    assert cells(sheet.read()[0]) == {"x | 1": 1.5, "x | 5": 2.5}


def test_a_caption_may_stand_beside_its_table():
    sheet = Sheet().table(ROWS).text(FILLER, FILLER)
    [table] = sheet.at(54 + 3 * WIDTH + 12, 710).text("Table 3: Time of", "each system.").read()
    assert cells(table) == VALUES


def test_an_amount_and_its_share_in_one_cell_are_named_by_their_units():
    rows = ["Input|Saved", "-", "wiki|9MB, 4%", "urls|12MB, 7%"]
    [table] = Sheet().text("Table 1: Savings.").table(rows).read()
    assert cells(table) == {
        "wiki | Saved > MB": 9,
        "wiki | Saved > %": 4,
        "urls | Saved > MB": 12,
        "urls | Saved > %": 7,
    }


def test_a_lone_row_of_counts_has_no_label():
    rows = ["Old|<|New|<", "-0 2", "-2 4", "Total|Solved|Total|Solved", "-", "64|60|16|15"]
    [table] = Sheet().text("Table 1: Cases.").table(rows).read()
    assert [(one.row, one.number) for one in table.values] == [((), n) for n in (64, 60, 16, 15)]
