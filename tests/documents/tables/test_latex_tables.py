from pathlib import Path

import pytest

from benchmarks.typeset_tables import paper
from citeark.documents.load import read_paper
from tests.documents.tables.reading import cells, floats_of


def read(body, preamble=""):
    return floats_of("p.tex", f"{preamble}\\begin{{document}}\n{body}\n\\end{{document}}")


def tabular(rows, columns="lcc"):
    return rf"\begin{{tabular}}{{{columns}}}{rows}\end{{tabular}}"


def test_spans_macros_and_inputs():
    Path("rows.tex").write_text(
        r"""\multirow{2}*{Small} & a & \best{1.5} & \SI{2}{\second} \\
 & b$^\dagger$ & \cellcolor{red!10}3.5\footnote{Run 7 times.} & $1{,}024 \pm 3$ \\[2pt]"""
    )
    head = r"""\toprule & & \multicolumn{2}{c}{Time (ms)} \\ \cmidrule(l{2pt}r{2pt}){3-4}
Size & Input & \sys & \makecell[c]{Old \\ one} \\ \midrule \input{rows} \bottomrule"""
    [table] = read(
        rf"\begin{{table}}\resizebox{{\hsize}}{{!}}{{{tabular(head, 'llcc')}}}"
        r"\caption{Times of \sys.}\end{table}",
        r"\newcommand{\sys}{Zip}\newcommand{\best}[1]{{\bfseries #1}}",
    )
    assert (table.number, table.caption, table.row_headers) == (
        "1",
        "Times of Zip.",
        ("Size", "Input"),
    )
    assert cells(table) == {
        "Small > a | Time (ms) > Zip": 1.5,
        "Small > a | Time (ms) > Old one": 2,
        "Small > b | Time (ms) > Zip": 3.5,
        "Small > b | Time (ms) > Old one": 1024,
    }
    assert [(str(one.location), one.unit, one.is_bold, one.spread) for one in table.values] == [
        ("rows.tex:1", "ms", True, None),
        ("rows.tex:1", "s", False, None),
        ("rows.tex:2", "ms", False, None),
        ("rows.tex:2", "ms", False, 3),
    ]


def test_references_give_numbers_also_before_their_table():
    rows = tabular(r"x & y \\ a & 1")
    floats = read(
        r"See Table~\ref{b}, \autoref{f}, \cref{a,b} and Section~\ref{s}."
        rf"\begin{{table}}\caption{{A\label{{a}}}}{rows}\end{{table}}"
        r"\begin{figure}\includegraphics{f}\caption{F}\label{f}\end{figure}"
        r"\begin{algorithm}\caption{No float}\end{algorithm}"
        rf"\begin{{table*}}{rows}\caption{{B}}\label{{b}}\end{{table*}}\section{{S}}\label{{s}}"
    )
    assert [(one.kind, one.number, one.caption) for one in floats] == [
        ("table", "1", "A"),
        ("figure", "1", "F"),
        ("table", "2", "B"),
    ]
    assert floats[1].not_read
    prose = read_paper(Path("p.tex"), "p.tex").passages[0].text
    assert prose == "See Table 2, Figure 1, Table 1 and Table 2 and Section [ref]."


def test_tables_side_by_side_and_in_parts():
    def part(environment, caption, number):
        rows = tabular(rf"x & y \\ a & {number}")
        return rf"\begin{{{environment}}}{{3cm}}{rows}\caption{{{caption}}}\end{{{environment}}}"

    left, right, whole = read(
        rf"\begin{{table}}{part('minipage', 'L', 1)}{part('minipage', 'R', 2)}\end{{table}}"
        rf"\begin{{table}}{part('subtable', 'Fwd', 3)}{part('subtable', 'Bwd', 4)}"
        r"\caption{Both}\end{table}"
    )
    assert (cells(left), cells(right)) == ({"a | y": 1}, {"a | y": 2})
    assert (whole.number, cells(whole)) == ("3", {"Fwd > a | y": 3, "Bwd > a | y": 4})


@pytest.mark.parametrize(
    ("columns", "rows", "expected"),
    [
        ("lr@{.}l", r"x & \multicolumn{2}{c}{y} \\ a & 3 & 14", {"a | y": 3.14}),
        (r"l*{1}{r@{$\pm$}l}", r"x & \multicolumn{2}{c}{y} \\ a & 3.5 & 0.1", {"a | y": 3.5}),
        ("lS", r"x & {y} \\ a & \num{1.5e3}", {"a | y": 1500}),
        ("lcc", r"x & y & z \\ a & \good{7} & \shade{3}{85.2}", {"a | y": 7, "a | z": None}),
        ("lcc", r"x & y & z \\ a & \ding{51} & \rule{0pt}{2ex}7", {"a > ✓ | z": 7}),
        ("lc", "x & " + tabular(r"two \\ lines", "@{}c@{}") + r" \\ a & 1", {"a | two lines": 1}),
        (
            "llc",
            r"g & x & y \\ & a & 1.5 \\ \multirow{-2}{*}{G} & b & 2.5",
            {"G > a | y": 1.5, "G > b | y": 2.5},
        ),
        (
            "lc",
            r"\hline x & y \\ \hline a & 1.5 \\ \hline x & z \\ \hline a & 2.5",
            {"a | y": 1.5, "a | z": 2.5},
        ),
    ],
)
def test_cells(columns, rows, expected):
    [table] = read(tabular(rows, columns))
    assert cells(table) == expected


def test_a_long_table_has_its_head_once_and_no_foot():
    [table] = read(
        r"""\begin{longtable}{lc}\caption{Long}\\ x & y \\ \endfirsthead x & y \\ \endhead
\multicolumn{2}{r}{Continued} \\ \endfoot a & 1 \\ b & 2 \end{longtable}"""
    )
    assert (table.caption, cells(table)) == ("Long", {"a | y": 1, "b | y": 2})


@pytest.mark.parametrize("seed", range(1000, 1005))
def test_random_tables_give_the_values_that_they_were_made_of(seed):
    source, tables = paper(seed)
    for made, table in zip(tables, floats_of("p.tex", source), strict=True):
        found = {name.replace(" > ", " "): number for name, number in cells(table).items()}
        assert {f"{v.row} | {v.column}": v.number for v in made.values}.items() <= found.items()


def test_a_styles_own_font_sizes_print_nothing():
    Path("venue.sty").write_text(r"\renewcommand{\tiny}{\@setfontsize\tiny\@vipt\@viipt}")
    [table] = read(tabular(r"n & a & b \\ x & 1.5\tiny{$\pm$0.2} & 2.5"), r"\usepackage{venue}")
    assert cells(table, "spread") == {"x | a": 0.2, "x | b": None}


def test_a_part_of_a_table_in_a_box_keeps_its_title():
    box = r"\begin{minipage}{3cm}" + tabular(r"n & a & b \\ x & 1.5 & 2.5") + r"\end{minipage}"
    parts = "".join(rf"\subfloat[{title}]{{{box}}}" for title in ("Depth", "Width"))
    [table] = read(rf"\begin{{table}}{parts}\caption{{Scores.}}\end{{table}}")
    assert {value.row for value in table.values} == {("Depth", "x"), ("Width", "x")}
