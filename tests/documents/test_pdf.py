"""What a PDF does to its text is undone before claims are read."""

from pathlib import Path

import pytest
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

import citeark
from citeark.api.extract import extract
from citeark.documents.readers.typography import with_signs_restored
from tests.documents.pdfs import FILLER, RIGHT, column, heading, write_pdf

CLAIM = column(["Our sort is 3x faster than qsort.", FILLER])


def claims(*pages, **options):
    return extract(write_pdf(*pages, **options)).finding.claims


def sentences(*pages):
    return [claim.places[0].sentence for claim in claims(*pages)]


@pytest.mark.parametrize("order", ["by column", "by row", "right first"])
def test_two_columns_are_read_one_after_the_other(order):
    left = column(
        [
            f"{FILLER}.",
            "On long inputs our new sort is up to",
            "3x faster than it was. The index that we build on needs",
        ]
    )
    right = column(["40% less memory than a plain hash table does.", FILLER, FILLER], RIGHT)
    drawn = {
        "by column": left + right,
        "by row": [line for pair in zip(left, right, strict=True) for line in pair],
        "right first": right + left,
    }
    assert sentences(drawn[order]) == [
        "On long inputs our new sort is up to 3x faster than it was.",
        "The index that we build on needs 40% less memory than a plain hash table does.",
    ]


def test_a_sentence_runs_past_footnote_page_number_header_and_caption():
    def page(number, lines):
        return column(["A Study of Sorting"], top=760) + lines + column([str(number)], 300, 40)

    note = column(["Our code is open to all."], top=80, size=8)
    first = page(
        1, column([f"{FILLER}.", "In every one of our trials the new sort is at least"]) + note
    )
    second = page(
        2, column(["Figure 2: The parts of the sort.", "", "", "3x faster than qsort.", FILLER])
    )
    [claim] = claims(first, second)
    assert claim.says.endswith("at least 3x faster than qsort")
    assert claim.places[0].sentence.endswith("the new sort is at least 3x faster than qsort.")


def test_split_words_are_joined_and_compounds_are_not():
    lines = [
        "Memory-bound code gains. On memory-",
        "bound code we get a speed-",
        "up of 1.7–",
        "1.8× with the FlashSort-",
        "2 ker-",
        "nel.",
    ]
    assert sentences(column(lines)) == [
        "On memory-bound code we get a speedup of 1.7–1.8× with the FlashSort-2 kernel."
    ]


def test_line_numbers_are_no_part_of_a_claim():
    lines = [FILLER, FILLER, f"{FILLER}.", "Our sort is up to", "3x faster than qsort.", FILLER]
    numbers = column([str(number) for number in range(11, 17)], x=36, size=6)
    page = [one for pair in zip(numbers, column(lines), strict=True) for one in pair]
    assert sentences(page) == ["Our sort is up to 3x faster than qsort."]


def test_raised_digits_never_join_a_number():
    marked = [
        ("It is 3×", 10, 0),
        ("2", 7, 4),
        (" faster over 10", 10, 0),
        ("6", 7, 4),
        (" keys.", 10, 0),
    ]
    note = [("2", 6, 3), ("5% slower when cold.", 8, 0)]
    assert sentences(column([marked]) + column([note], top=80)) == [
        "It is 3× faster over 10^6 keys.",
        "5% slower when cold.",
    ]


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("3\x02 faster", "3× faster"),
        ("3£ faster", "3× faster"),
        ("3 ´ speedup", "3 × speedup"),
        ("3\uf0b4 less", "3× less"),
        ("\x181:7\x151:8\x02 faster", "∼1.7–1.8× faster"),
        ("4.1ś6.2× faster", "4.1–6.2× faster"),
        ("an e\x1ecient work\row", "an efficient workflow"),
        ("5 \x16s", "5 µs"),
        ("5£ per month at 10:30", "5£ per month at 10:30"),
        ("30\x03 faster", "30\ufffd faster"),
    ],
)
def test_signs_under_other_codes(given, meant):
    assert with_signs_restored(given) == meant


def test_a_times_sign_under_another_code_and_a_ligature():
    registerFont(TTFont("Vera", "Vera.ttf"))
    assert sentences(column(["The ﬁlter is 3£ faster."], font="Vera")) == [
        "The filter is 3× faster."
    ]


def test_the_references_are_skipped_and_the_appendix_is_folded():
    listed = heading("References") + column(["[1] A sort that is 9x faster. 2020."])
    appendix = heading("A Further results") + column(["With a warm cache it is 4x faster."])
    assert len(claims(heading("1 Introduction") + CLAIM, listed, appendix)) == 1
    found = extract("paper.pdf", unfolded=True).finding.claims
    assert [(one.parsed.low, one.location) for one in found] == [
        (3, "1 Introduction, page 1"),
        (4, "A Further results, page 3"),
    ]


def test_references_with_no_heading_are_skipped():
    listed = column(["[1] A sort that is 9x faster. 2020.", "[2] B-trees, 8x faster. 2021."])
    assert [one.parsed.low for one in claims(CLAIM, listed)] == [3]


def test_listings_and_bare_cells_are_skipped_unless_all_is_typewritten():
    listing = column(["wait(5 ms); // 9x faster"], top=600, font="Courier")
    table = [
        one
        for x, cell in enumerate(("ours", "7 ms", "8x"))
        for one in column([cell], 54 + 60 * x, 500)
    ]
    assert [one.parsed.low for one in claims(CLAIM + listing + table)] == [3]
    assert len(claims(column(["The sort is 3x faster."], font="Courier"))) == 1


def test_a_repeated_claim_has_both_pages():
    last = heading("5 Conclusion") + column(["We showed a sort that is 3x faster than qsort."])
    [claim] = claims(heading("Abstract") + CLAIM, column([FILLER]), last)
    assert claim.location == "Abstract, page 1; 5 Conclusion, page 3"


def test_the_source_is_filled_from_the_papers_own_marks():
    def stamp(canvas):
        canvas.rotate(90)
        canvas.drawString(300, -30, "arXiv:2401.00001v2 [cs.DS] 3 Jan 2024")

    def source(page, **options):
        return extract(write_pdf(page, **options)).finding.source

    own = source(heading("Sorting Well", top=750, size=18) + CLAIM, title="draft7.doc", draw=stamp)
    assert (own.title, own.doi) == ("Sorting Well", "10.48550/arXiv.2401.00001")
    assert source(CLAIM + column(["DOI: 10.1000/sort.1"], top=60)).doi == "10.1000/sort.1"
    cited = column(["See arXiv:2401.00001 and https://doi.org/10.1000/b for more."], top=60)
    assert source(CLAIM + cited, title="Another Paper") is None


def test_a_scan_says_so():
    def picture(canvas):
        canvas.drawImage(ImageReader(Image.new("L", (8, 8))), 0, 0, 612, 792)

    for page in ([], column(["Downloaded from the library"], top=20)):
        with pytest.raises(citeark.InputError, match="looks scanned"):
            claims(page, draw=picture)
    [warning] = extract(
        write_pdf(column([FILLER] * 9 + ["It is 3x faster."]), [], draw=picture)
    ).warnings
    assert warning.endswith("pictures are not read: 2")


def test_an_encrypted_pdf_says_so_unless_it_opens_without_a_password():
    with pytest.raises(citeark.InputError, match="encrypted"):
        claims(CLAIM, encrypt="secret")
    assert len(claims(CLAIM, encrypt=StandardEncryption("", "owner"))) == 1


def test_a_pdf_is_known_by_its_content():
    data = Path(write_pdf(CLAIM, name="2401.00001v2")).read_bytes()
    assert extract("2401.00001v2").finding.claims[0].places[0].page == 1
    for content, fault in ((data[:300], "damaged"), (b"<html>Log in</html>", "no PDF")):
        Path("bad.pdf").write_bytes(content)
        with pytest.raises(citeark.InputError, match=fault):
            extract("bad.pdf")


@pytest.mark.parametrize(
    ("end", "start"),
    [("It cuts memory by", "40% on average."), ("It is about 1.5-", "2x faster.")],
)
def test_a_short_line_may_go_on_overleaf(end, start):
    found = sentences(column([f"{FILLER}.", end]), column([start, FILLER]))
    assert found == [f"{end} {start}".replace("- ", "-")]


def test_a_plot_makes_no_claim_and_splits_no_sentence():
    left = column([f"{FILLER}.", FILLER, "and with a warm cache it needs 40%"])
    labels = ["2.0x", "", "1.0x", "", "Baseline with all of its options", "", "Figure 1: Gains."]
    right = column([*labels, "", "less memory than a hash table.", FILLER, FILLER], RIGHT)
    [claim] = claims(left + right)
    assert claim.says == "40% less memory than a hash table"


def test_a_running_head_that_names_a_section_is_no_heading():
    def page(head, lines):
        return column([head], top=750) + column(lines)

    found = claims(
        page("1 INTRODUCTION 1", ["Our sort is 3x faster than qsort.", *[FILLER] * 6]),
        page("REFERENCES 2", ["References", *["Lee. On sorting. 2020."] * 6]),
        page("A MORE RESULTS 3", ["Wu. A sort that is 9x faster. 2021."] * 6),
    )
    assert [claim.parsed.low for claim in found] == [3]


@pytest.mark.parametrize("name", ["3.1 Long inputs", "A. Long inputs"])
def test_a_subsection_in_the_face_of_the_text(name):
    lines = ["3 EVALUATION", name, "3.1.1 Sorting.: Our sort is the best", "It is 3x faster."]
    [claim] = claims(column([FILLER] * 3), column(lines))
    assert claim.places[0].section == name


def test_letters_of_mathematics_are_plain_letters():
    assert with_signs_restored("∙ 5 \U0001d707s") == "• 5 μs"


def test_the_kind_of_a_paper_is_not_its_title():
    assert extract(write_pdf(heading("TECHNICAL REPORT", size=20) + CLAIM)).finding.source is None


def test_the_first_line_of_a_double_spaced_page_is_no_running_head():
    def page(first):
        return column([first, "", *[f"{FILLER}.", ""] * 8])

    [claim] = claims(page(FILLER), page(FILLER), page("A lookup takes 5 ms"))
    assert claim.places[0].page == 3
