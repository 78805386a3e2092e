"""`cite --into` writes a finding's source, and nothing else."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import citeark
from citeark import InputError
from citeark.api.cite import cite
from citeark.citations.fill_source import fill_source
from citeark.citations.records import Work
from tests.support import save

WORK = Work(
    title="Heaps: a #1 study", authors=["A. First", "Lab, Inc."], year=2020, doi="10.5555/H"
)
HEAD = "# Ours.\nciteark: 1\nid: f   # short\n"
TAIL = "\n# The claims.\nclaims:\n  - {id: c, says: 2x faster, subject: {a: 1}, baseline: {a: 2}}"
SOURCES = [
    "",
    "source:\n",
    "source: # to do\n",
    "source: Old  # from the PDF\n",
    "source: >- # folded\n  Old\n  title\n\n",
    "source: {title: Old, version: 1.10}  # flow\n",
    "source: {\n  title: Old, # inner\n  year: 1999}\n",
    "source:   # head\n    # first\n    title: |\n      Old\n\n    version: v2 # kept\n",
    "source:\n  authors:\n  # who\n  - Old # one\n  - Older\n  # after\n",
    "source:\n  doi:\n  year:   # unknown\n",
]


def fill(text, work=WORK, **options):
    Path("f.yaml").write_bytes(text.encode())
    fill_source(Path("f.yaml"), work, **options)
    return Path("f.yaml").read_bytes().decode(), citeark.load_findings("f.yaml")[0].source


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("old", SOURCES)
def test_the_rest_of_the_file_and_every_comment_stay(old, ending):
    head, old, tail = (part.replace("\n", ending) for part in ("\ufeff" + HEAD, old, TAIL + "\n"))
    text, source = fill(head + old + tail, force=True)
    assert source.model_dump(include={"title", "authors", "year", "doi"}) == WORK.model_dump(
        include={"title", "authors", "year", "doi"}
    )
    assert source.version == next(iter(re.findall(r"version: ([\w.]+)", old)), None)
    assert text.startswith(head) and text.endswith(tail)
    assert all(text.count(comment) == 1 for comment in re.findall(r"# \w.*", old))
    assert text.count("\n") == text.count(ending)


def test_a_source_at_the_very_end_and_a_finding_in_braces():
    assert fill(f"{HEAD}{TAIL}\nsource:\n  version: v2")[1].year == 2020
    claims = TAIL.partition("- ")[2]
    for old in ("", "source: Old, "):
        text, source = fill(f"{{citeark: 1, id: f, {old}claims: [{claims}]}} # end\n", force=True)
        assert source.title == WORK.title and text.endswith("# end\n")


def test_an_unusual_layout_stays_to_the_character():
    old = "source:\n      version:  'v2'\n      authors: [A. First,\n       'Lab, Inc.']  # two\n"
    text, _ = fill(HEAD + old + TAIL + "\n")
    added = "      title: 'Heaps: a #1 study'\n      year: 2020\n      doi: 10.5555/H\n"
    assert text == HEAD + old + added + TAIL + "\n"


def test_values_that_agree_keep_their_spelling():
    old = 'source:\n  title: "HEAPS: A 1 Study"\n  doi: https://doi.org/10.5555/h\n'
    text, source = fill(HEAD + old + TAIL)
    assert old in text and source.year == 2020
    assert fill_source(Path("f.yaml"), WORK) == []


@pytest.mark.parametrize(
    ("old", "force", "message"),
    [
        ("source: Old\n", False, "(?s)--force.*title: Old"),
        ("source: {title: &t Old}\nneeds: *t\n", True, "(?s)alias.*year: 2020"),
        ("surce: Old\n", True, "did you mean 'source'"),
    ],
)
def test_a_refusal_leaves_the_file_alone(old, force, message):
    with pytest.raises(InputError, match=message):
        fill(HEAD + old + TAIL, force=force)
    assert Path("f.yaml").read_text() == HEAD + old + TAIL


_TEXT = st.text(st.sampled_from([*"a1e.:#,'\"[]{}&*!|>-~ é字"]), min_size=1, max_size=150)
_WORDS = _TEXT.map(lambda text: " ".join(text.split())).filter(bool) | st.sampled_from(
    ["null", "true", "1e3", "~"]
)


@given(_WORDS, st.lists(_WORDS, max_size=3), st.sampled_from(SOURCES[:3]))
def test_any_title_and_names_come_back_as_they_were(title, authors, old):
    source = fill(HEAD + old + TAIL, Work(title=title, authors=authors))[1]
    assert (source.title, source.authors) == (title, authors)


def test_one_work_is_picked_and_a_link_and_permissions_stay():
    records = save("r.bib", "@misc{heaps, title={Heaps}, eprint={2101.00001}}\n@misc{b, title={B}}")
    target, link = Path(save("real.yaml", HEAD + TAIL)), Path("f.yaml")
    target.chmod(0o640)
    link.symlink_to(target)
    for key, message in ((None, "pick it with --key"), ("heap", "did you mean 'heaps'")):
        with pytest.raises(InputError, match=message):
            cite(records, key=key, into=link)
    assert cite(records, key="heaps", into=link).filled == ["title", "url"]
    assert citeark.load_findings(target)[0].source.url == "https://arxiv.org/abs/2101.00001"
    assert link.is_symlink() and target.stat().st_mode & 0o777 == 0o640


def test_a_broken_entry_is_left_out_aloud_and_never_replaced_by_another(caplog):
    save(
        "r.bib", "@misc{a, note = {x\\\\\n}}\n@misc{b, title = {T}\n@misc{c, title = {T} year = 1}"
    )
    found = cite("r.bib")
    assert [work.key for work in found.works] == ["a"]
    assert [fault[:7] for fault in found.skipped] == ["r.bib:3", "r.bib:4"]
    assert "@misc{b breaks off" in caplog.text
    with pytest.raises(InputError, match="pick it with --key"):
        cite("r.bib", into="f.yaml")
