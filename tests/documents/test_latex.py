"""LaTeX is read as it would be printed, within its own folder and within bounds."""

from pathlib import Path

import pytest

import citeark
from citeark.api.extract import extract
from citeark.documents.check_quotes import check_quotes
from citeark.documents.load import read_paper
from tests.support import save


def paper(body, preamble=""):
    text = f"\\documentclass{{article}}{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"
    return save("paper/main.tex", f"{text}An old note: 99x faster.")


def prose(body, preamble=""):
    document = read_paper(Path(paper(body, preamble)), "main.tex")
    return [passage.text for passage in document.passages if passage.role == "prose"]


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        (r"\textbf{2--3$\times$} faster~\cite[p.~3]{a2020}", "2–3× faster [cite]"),
        ("20\\% less % was 50\\% less\nmemory", "20% less memory"),
        (r"$\sim 1{,}200$ or 10\,000 or $10^{6}$", "∼1,200 or 10000 or 10^6"),
        (
            r"\SI{5}{\micro\second}, \qty{3}{\giga\byte\per\second}, $4\,\mu s$",
            "5 µs, 3 GB/s, 4 µs",
        ),
        (r"\textcolor{red}{\emph{3x}} by Jos\'e, \href{http://a/%20}{here}", "3x by José, here"),
        (r"\iffalse 9x \ifx a \fi \else 2x\fi\ \sout{8x}\todo{7x}faster", "2x faster"),
        (r"\verb|5%| of \roughly 3x", r"5% of \roughly 3x"),
        ("a\\begin{comment}\n9x faster\n\\end{comment} b", "a b"),
    ],
)
def test_what_is_printed(source, printed):
    assert prose(source) == [printed]


@pytest.mark.parametrize(
    ("preamble", "source"),
    [
        (r"\newcommand{\gain}{3$\times$\xspace}", r"\gain faster"),
        (r"\newcommand\X[1]{#1$\times$}", r"\X{3} faster"),
        (r"\newcommand*{\is}[2][faster]{#2× #1}", r"\is{3}"),
        (r"\def\X#1{#1\times}\let\Y=\X", r"$\Y3$ faster"),
        (r"\newcommand{\n}{9}\renewcommand{\n}{3}\providecommand{\n}{8}", r"\n× faster"),
        (r"\newif\ifdraft\draftfalse", r"\ifdraft 9× \else 3× \fi faster"),
        (r"\newcommand{\note}[1]{}", r"3× \note{or 9× faster}faster"),
        (r"\usepackage{amsmath,own}", r"\own faster"),
    ],
)
def test_macros(preamble, source):
    save("paper/own.sty", r"\ProvidesPackage{own}\newcommand{\own}{3×}\def\section{\@start}")
    assert prose(source, preamble) == ["3× faster"]


@pytest.mark.parametrize("package", [r"\iffalse", r"\def\a{", r"\def\a", r"\newcommand{\a}[1"])
def test_a_package_that_is_not_understood_swallows_none_of_the_paper(package):
    save("paper/own.sty", package)
    assert prose("{3x} faster [sic]", r"\usepackage{own}") == ["3x faster [sic]"]


def test_footnotes_split_no_sentence_and_listings_tables_and_references_hold_no_claims():
    body = r"""
        It is up to\footnote{It is 5\% slower when cold.} 3x faster.
        \begin{lstlisting} 9x faster \end{lstlisting}
        \begin{tabular}{l|r} ours & 8 ms \\ \end{tabular}
        \begin{thebibliography}{9} \bibitem{a} A sort, 7x faster. \end{thebibliography}
    """
    assert [c.says for c in extract(paper(body)).finding.claims] == ["up to 3x faster", "5% slower"]


def test_a_claim_in_an_input_is_tied_through_the_main_files_macros():
    save("paper/parts/results.tex", "\\section{Results}\n% A note.\nIt is\n\\gain{} faster.")
    draft = extract(paper(r"\input{parts/results}", r"\def\gain{3x}\title{Sorts}"), "out/f.yaml")
    [place] = draft.finding.claims[0].places
    assert (str(place), draft.finding.source.title) == (
        "Results, ../paper/parts/results.tex:4",
        "Sorts",
    )
    assert [(a.file, a.line, a.fault) for a in check_quotes(draft.finding)] == [
        ("paper/parts/results.tex", 4, None)
    ]
    paper(r"\input parts/results", r"\def\gain{4x}")
    assert check_quotes(draft.finding)[0].wording == "4x faster"


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("../other", "outside the paper's folder"),
        ("{here}/other", "outside the paper's folder"),
        ("link", "outside the paper's folder"),
        (".hidden", "hidden"),
        ("main", "inputs itself"),
        ("a", "inputs itself"),
        ("absent", "there is no file absent"),
    ],
)
def test_inputs_that_are_not_followed(name, fault):
    for file in ("other.tex", "paper/.hidden.tex"):
        save(file, "It is 9x faster.")
    save("paper/a.tex", r"\input{b}")
    save("paper/b.tex", r"\input{a}")
    Path("paper/link.tex").symlink_to("../other.tex")
    draft = extract(paper(f"It is 3x faster. \\input{{{name.format(here=Path.cwd())}}}"))
    assert [claim.says for claim in draft.finding.claims] == ["3x faster"]
    assert fault in draft.warnings[0]


@pytest.mark.parametrize("preamble", [r"\def\a{\a}", r"\def\a{x\a\a\a}", r"\def\a{\b}\def\b{\a}"])
def test_a_macro_without_end_is_left_out(preamble):
    draft = extract(paper("\\a\n\nIt is 3x faster.", preamble))
    assert len(draft.finding.claims) == 1
    assert "expands without end" in draft.warnings[0]


def test_text_that_doubles_again_and_again_is_refused():
    body = "\\twice{" * 40 + "words " * 200 + "}" * 40
    with pytest.raises(citeark.InputError, match="expand to too much text"):
        extract(paper(body, r"\def\twice#1{#1#1}"))


@pytest.mark.parametrize(
    ("source", "says"),
    [
        (r"It is {\raise.17ex\hbox{$\scriptstyle\sim$}}3$\times$ faster.", "∼3× faster"),
        (r"It is 2\nobreakdash--3\kern1pt$\times$ faster.", "2–3× faster"),
        (r"\NewDocumentCommand{\gain}{m}{#1$\times$} It is \gain{3} faster.", "3× faster"),
        (r"\DeclareSIUnit{\flops}{FLOPS} It reaches \SI{9}{\tera\flops}.", "9 TFLOPS"),
        (r"It reaches \SI{45}{\GB\per\s}.", "45 GB/s"),
        (r"So \[ 9x faster \] and $$ 8x faster $$ it is $3$$\times$ faster.", "3× faster"),
        (r"\begin{picture}(9,9)\put(1,1){9x faster}\end{picture} It is 3x faster.", "3x faster"),
    ],
)
def test_idioms_around_numbers(source, says):
    assert [claim.says for claim in extract(save("p.tex", source)).finding.claims] == [says]


def test_the_parts_of_a_structured_abstract_are_the_abstract():
    source = r"\begin{abstract}\section{Results:} It is 3x faster.\end{abstract}"
    [claim] = extract(save("p.tex", source + r"\section{Results} So, 3x faster.")).finding.claims
    assert [place.section for place in claim.places] == ["Abstract", "Results"]
