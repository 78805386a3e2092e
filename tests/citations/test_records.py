"""Crossref JSON, CSL-JSON and BibTeX give the values that they hold, or a message."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citeark import InputError, cite
from citeark.citations.load import read_records
from citeark.model.identifiers import arxiv_in, as_doi, doi_in
from citeark.reports.terminal.citations import describe_citations
from tests.support import save

ODD_DOI = "10.5555/(SICI)1234-5678(2001)7:2<31::AID-X9>3.0.CO;2-#"
WORK = {
    "DOI": "10.5555/Sort.1",
    "title": ["", "Sorting <i>in\n   place</i> &amp; when a<b", "Sortieren"],
    "subtitle": ["A study"],
    "author": [{"given": "A.", "family": "First"}, {"given": "", "family": ""}, {"name": "A Lab"}],
    "created": {"date-parts": [[2024, 1, 2]]},
    "issued": {"date-parts": [[2019]]},
}


def read(document):
    text = document if isinstance(document, str) else json.dumps(document)
    return read_records(text.encode(), "r", [])


def entry(fields):
    [work] = read(f"@misc{{k,\n{fields}\n}}")
    return work


@pytest.mark.parametrize(
    "document",
    [
        WORK,
        [WORK],
        {"status": "ok", "message-type": "work", "message": WORK},
        [{"message": WORK}],
        {"status": "ok", "message-type": "work-list", "message": {"items": [WORK]}},
        {"items": [WORK]},
    ],
)
def test_a_work_is_read_in_any_wrapping(document):
    [work] = read(document)
    assert (work.doi, work.year, work.authors) == ("10.5555/Sort.1", 2019, ["A. First", "A Lab"])
    assert (work.title, work.subtitle) == ("Sorting in place & when a<b", "A study")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_lines_as_windows_saves_them(encoding):
    data = (f"{json.dumps(WORK)}\r\n" * 2).encode(encoding)
    assert [work.year for work in read_records(data, "r", [])] == [2019, 2019]


@pytest.mark.parametrize(
    ("dates", "year"),
    [
        ({"issued": {"date-parts": [["2021", "3"]]}}, 2021),
        ({"issued": {"raw": "3 May 2021"}}, 2021),
        ({"issued": "2021-05-03"}, 2021),
        ({"issued": {"date-parts": [[None]]}, "posted": {"date-parts": [[2021, 5]]}}, 2021),
        ({"issued": {"date-parts": [[]]}, "created": {"date-parts": [[2021]]}}, None),
    ],
)
def test_the_year_is_that_of_publication(dates, year):
    assert read({"id": 1, "type": "book"} | dates)[0].year == year


def test_a_csl_item():
    names = [
        {"family": "Second", "non-dropping-particle": "van", "given": "B."},
        {"literal": "Lab"},
    ]
    item = {"id": "s", "type": "article", "title": "Heaps", "author": names}
    [work] = read(
        [item | {"URL": "https://doi.org/10.5555/h%3C1", "note": "arXiv:2101.00001 [cs]"}]
    )
    assert (work.key, work.title, work.authors) == ("s", "Heaps", ["B. van Second", "Lab"])
    assert (work.doi, work.arxiv) == ("10.5555/h<1", "2101.00001")


def test_references_keep_what_they_have():
    references = [
        {"key": "a", "DOI": ODD_DOI},
        {"volume-title": "Heaps", "series-title": "Notes", "year": "2020b", "author": "First"},
        {"journal-title": "arXiv", "volume": "2101.00001"},
        {"unstructured": "First A (2020) Heaps. https://doi.org/10.5555/h."},
        {"key": "empty"},
    ]
    odd, book, preprint, printed, empty = read(WORK | {"reference": references})[0].references
    assert (odd.doi, preprint.arxiv, printed.doi) == (ODD_DOI, "2101.00001", "10.5555/h")
    assert (book.title, book.venue, book.year, book.authors) == ("Heaps", "Notes", 2020, ["First"])
    assert (empty.key, empty.title, empty.doi) == ("empty", None, None)


def update(kind, doi="10.5555/other"):
    return {"type": kind, "DOI": doi, "updated": {"date-parts": [[2022, 3, 4]]}}


@pytest.mark.parametrize(
    ("fields", "retracted", "notices", "updates"),
    [
        ({"updated-by": [update("retraction")] * 2}, True, ["retraction"], []),
        ({"updated-by": [update("withdrawal")]}, True, ["withdrawal"], []),
        ({"updated-by": [update("expression-of-concern")]}, False, ["expression_of_concern"], []),
        ({"updated-by": [update("partial_retraction")]}, False, ["partial_retraction"], []),
        ({"update-to": [update("retraction")]}, False, [], ["retraction"]),
        ({"update-to": [update("retraction", "10.5555/sort.1")]}, True, ["retraction"], []),
        ({"title": ["RETRACTED ARTICLE: Sorting"]}, True, ["retraction"], []),
        ({"title": ["Sorting [Retracted]"]}, True, ["retraction"], []),
        ({"title": ["Retracted papers are still cited"]}, False, [], []),
    ],
)
def test_a_retracted_work_is_told_from_its_notice(fields, retracted, notices, updates):
    [work] = read(WORK | fields)
    assert work.retracted == retracted
    assert [[one.type for one in own] for own in (work.notices, work.updates)] == [notices, updates]


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ('{The {GPU} of\n   {M{\\"u}ller}}', "The GPU of Müller"),
        ('"A {"quoted"} word"', 'A "quoted" word'),
        ('"Heaps" # { and } # 3', "Heaps and 3"),
        (r"{50% of R&D, 3$\times$ over}", "50% of R&D, 3× over"),
        (
            r"{\textsc{Heap}\-Sort \texttt{v2} {\em in} \LaTeX{} for $5}",
            "HeapSort v2 in LaTeX for $5",
        ),
        (r"{\system: a@b (c)}", "system: a@b (c)"),
        ("{Half is 50\n% of all}", "Half is 50 % of all"),
        ("{<i>E. coli</i> &amp; us}", "E. coli & us"),
    ],
)
def test_bibtex_titles(written, title):
    assert entry(f"title = {written},").title == title


def test_bibtex_names():
    names = "de la Tour, Jr., A. AND B. Second and {Sort and Merge, Inc.} and\n% gone and\n"
    assert entry(f"author = {{{names} Third, {{\\'E}}. and others}}").authors == [
        "A. de la Tour Jr.",
        "B. Second",
        "Sort and Merge, Inc.",
        "É. Third",
    ]


@pytest.mark.parametrize(
    ("fields", "doi", "arxiv"),
    [
        (r"DOI = {10.5555/a\_b--c}", "10.5555/a_b--c", None),
        (r"doi = {10.5555/a$\less$1$\greater$}", "10.5555/a<1>", None),
        ("url = {http://dx.doi.org/10.5555/a%2Fb}", "10.5555/a/b", None),
        ("eprint = {2101.00001v2}, archivePrefix = {arXiv}", None, "2101.00001"),
        ("eprint = {2101.00001}, eprinttype = {hdl}", None, None),
        ("journal = {CoRR}, volume = {abs/2101.00001}", None, "2101.00001"),
        (r"howpublished = {\url{https://arxiv.org/pdf/cs/0101001}}", None, "cs/0101001"),
        ("abstract = {Beats arXiv:2101.00001.}", None, None),
    ],
)
def test_bibtex_identifiers(fields, doi, arxiv):
    work = entry(fields)
    assert (work.doi, work.arxiv) == (doi, arxiv)


def test_a_bibliography_as_people_keep_it():
    works = read(
        """Mail me@example (not too often).
        @Comment{kept by hand, 100%}
        @preamble{"\\newcommand{\\x}{y}"}
        @STRING{conf = "Sorting Days"}
        % @misc{gone, title = {Gone}}
        @InProceedings{a, % the first, x = y
          TITLE = {At 50% load}, % a comment, with a comma }
          title = {Twice},
          crossref = {Days}}
        @misc(a, title = "Round (and more)", date = {2020-02-03}, month = feb)
        @proceedings{days, booktitle = CONF # " 3", year = 2018,}
        """.replace("\n", "\r\n")
    )
    assert [(work.key, work.title, work.year, work.venue) for work in works] == [
        ("a", "At 50% load", 2018, "Sorting Days 3"),
        ("a", "Round (and more)", 2020, None),
        ("days", None, 2018, "Sorting Days 3"),
    ]


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ("", "r: holds no citation record"),
        ("[]", "r: holds no citation record"),
        ("Resource not found.", "r: holds no citation record"),
        ('// Saved today.\n{"DOI": "10.5555/a"}', "r:1: .* other text comes before it"),
        ("%PDF-1.5", "citeark extract"),
        ('{"DOI": "10.5555/a",\n}', "r:2:1: not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ({"status": "ok", "message-type": "member", "message": {}}, "type 'member', not a work"),
        ({"citeark": 1, "measurements": []}, "neither a Crossref work nor"),
        ({"id": "W1", "type": "article", "title": "T", "authorships": []}, "neither a Crossref"),
        ([WORK, WORK | {"title": {"en": "T"}}], r"r: \[1\].title: must be text"),
        ({"message": WORK | {"reference": [[]]}}, r"r: message.reference\[0\]: must be a JSON"),
        ("@misc{a,\n title = {T}\n year = 2020}", "r:2: .* 'title' of a: .* comma"),
        ("@misc{a, title = {T", "r:1: not valid BibTeX"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_records_are_refused_with_their_place(document, message):
    with pytest.raises(InputError, match=message):
        read(document)


def test_dois_and_arxiv_ids():
    assert {as_doi(f"{start}{ODD_DOI}") for start in ("", " DOI: ", "doi.org/")} == {ODD_DOI}
    assert [as_doi(text) for text in ("10.5555/", "10.5555/a b", "refs/10.5555/a")] == [None] * 3
    assert doi_in("Heaps (doi:10.5555/a(1)).") == "10.5555/a(1)"
    assert doi_in("10.5555/a, on 10.5555/b") is None
    spellings = ["10.48550/ARXIV.2101.00001", "arXiv preprint 2101.00001v3", "arXiv 2101 00001"]
    assert set(map(arxiv_in, spellings)) == {"2101.00001"}
    others = ["10.5555/2101.00001", "arXiv:2101.000012", "arXiv:2101.00001 on arXiv:2101.00002"]
    assert set(map(arxiv_in, others)) == {None}


_KEYS = st.sampled_from(
    ["message", "items", "DOI", "title", "author", "family", "issued", "date-parts", "reference"]
)
_JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_KEYS, inner, max_size=3),
    max_leaves=8,
)
_PIECES = [*'{}"(),=#%$\\\n ', "@a{", "@string{", "author=", "title=", " and ", "\\frac", "x"]


@settings(max_examples=150)
@given(st.dictionaries(_KEYS, _JSON), st.lists(st.sampled_from(_PIECES)).map("".join))
def test_any_record_is_read_or_refused(fields, text):
    for document in (
        WORK | fields,
        f"@a{{k,{text}}}",
        f"@a{{k,author={{{text}}},title={{{text}}}}}",
    ):
        with suppress(InputError):
            assert all(json.loads(work.model_dump_json()) for work in read(document))


@pytest.mark.parametrize(("word", "notice"), [("withdrawn", "withdrawal"), ("removed", "removal")])
def test_a_preprint_whose_status_is_an_object(word, notice):
    status = {"type": word, "update": {"date-parts": [[2031, 2, 3]]}, "description": [{"a": "b"}]}
    work = {"DOI": "10.1000/x", "type": "posted-content", "title": ["Sorting"], "status": status}
    record = {"status": "ok", "message-type": "work", "message": work}
    found = cite(save("r.json", record))
    assert [(one.type, one.date) for one in found.works[0].notices] == [(notice, "2031-02-03")]
    assert f"RETRACTED ({word})" in describe_citations(found)
