"""Bytes become the text that was saved."""

import json
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import citeark
from citeark.store.decoding import as_utf8, decode
from tests.support import evidence_document, ratio_rows

SAVED = {
    "utf-8": lambda text: text.encode(),
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16-le": lambda text: f"\ufeff{text}".encode("utf-16-le"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "cp1252": lambda text: text.encode("cp1252"),
}
UNMARKED = {name: lambda text, name=name: text.encode(name) for name in ("utf_16_le", "utf_16_be")}
texts = st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff"))


@given(texts, st.sampled_from([name for name in SAVED if name != "cp1252"]), st.integers(0, 3000))
@example("2×", "utf-8", 0)
@example("Ã©", "utf-8 with a mark", 0)
@example("µ", "utf-8", 3000)
@example("# coding: cp1252 µ", "utf-8", 0)
def test_unicode_is_never_misread(text, form, padding):
    text += "a" * padding
    assert decode(SAVED[form](text)) == text and as_utf8(SAVED[form](text)) == text.encode()


@pytest.mark.parametrize("text", ["", "µ", "×", "2×", "1.7–1.8×", "€€€##", "n,t\n" * 9000 + "µs"])
@pytest.mark.parametrize("form", SAVED)
def test_tiny_files_and_lone_signs(text, form):
    assert decode(SAVED[form](text)) == text


@given(st.binary())
@example(b"\xff\xfea")
@example(b"\xef\xbb\xbf\x81")
@example(b"a\0b\0c")
def test_any_bytes_are_some_text(data):
    assert as_utf8(data).decode() == decode(data).replace("\0", "")


@pytest.mark.parametrize("form", SAVED | UNMARKED)
def test_every_reader(form):
    files = {
        "f.yaml": "citeark: 1\nid: f\nclaims:\n- {id: c, says: 2× faster, subject: {impl: new}, "
        "baseline: {impl: old}}\n",
        "e.json": json.dumps(evidence_document(ratio_rows([2]), "Müller"), ensure_ascii=False),
        "r.csv": "impl,time (µs)\nnew,1000\nold,3000\n",
        "p.toml": '[tool.citeark]\ndevice = "Müller"\n',
        "r.bib": "@misc{a, title = {Müller}}",
        "p.md": "It is 2–3× faster.\n",
    }
    for name, text in files.items():
        Path(name).write_bytes((SAVED | UNMARKED)[form](text))
    [entry] = citeark.verify("f.yaml", "e.json").claims
    assert (entry.verdict, entry.device) == ("supported", "Müller")
    gated = citeark.gate("f.yaml", "r.csv", config="p.toml")
    assert gated.passed and gated.evidence[0].device == "Müller"
    assert citeark.cite("r.bib").works[0].title == "Müller"
    assert "2–3× faster" in citeark.extract("p.md").finding.claims[0].says
