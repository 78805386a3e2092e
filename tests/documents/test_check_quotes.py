"""A claim that is tied to a file must still stand there, in the same words."""

import os
from pathlib import Path

import pytest

import citeark
from citeark.documents.check_quotes import check_quotes
from tests.support import cli, finding_document, save


def anchors(text, says="3x faster", name="README.md", at="f.yaml", **claim):
    if text is not None:
        save(name, text)
    [finding] = citeark.load_findings(save(at, finding_document(says, **{"places": name} | claim)))
    return check_quotes(finding)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("# Tool\n\nIt is 3x faster than grep.", 3),
        ("Intro.\nIt is 3x\nfaster.", 2),
        ("It is **3x** _faster_.", 1),
        ("It is [3×&nbsp;faster](bench.md).", 1),
        ("It is $3\\times$ faster.", 1),
        ("> Fast.\n> It is 3x\n> faster.", 2),
        ("<!-- one\ntwo -->\n\n<p align=center>\n<b>3X Faster</b></p>", 5),
        ("| tool | speed |\n|---|---|\n| ours | 3x faster |", 3),
        ("## 3x faster", 1),
        ("It was 13x faster.\n\nIt is 3x faster.", 3),
        ("It is not only 3x faster but small.", 1),
        ("One.\r\n\r\nIt is 3x\r\nfaster.\r\n", 3),
    ],
)
def test_a_phrase_is_found_through_markup_and_wrapping(text, line):
    [anchor] = anchors(text)
    assert (anchor.file, anchor.line, anchor.fault) == ("README.md", line, None)


@pytest.mark.parametrize(
    "wording",
    [
        "13x faster",
        "1.3x faster",
        "3.5x faster",
        "at least 3x faster",
        "up to 3x faster",
        "about 3x faster",
        "2-3x faster",
        "not 3x faster",
        "3x slower",
    ],
)
def test_drift_comes_with_the_new_wording(wording):
    [anchor] = anchors(f"# Tool\n\nIt is **{wording}** than grep.")
    assert (anchor.line, anchor.wording) == (3, wording)
    assert f'README.md:3 now says "{wording}", not "3x faster"' in anchor.fault


@pytest.mark.parametrize(
    "text",
    [
        "It is quick. <!-- 3x faster -->",
        "<div>\n<!-- old:\n\n3x faster\n-->\n</div>",
        "It is ~~3x faster~~ quick.",
        "[//]: # (3x faster)",
        "It is [quick](a '3x faster').",
    ],
)
def test_words_that_no_reader_sees_do_not_count(text):
    [anchor] = anchors(text)
    assert (anchor.line, anchor.wording) == (None, None)
    assert '"3x faster" is no longer in README.md' in anchor.fault


def test_a_dropped_bound_is_drift():
    assert anchors("It is 3x faster.", "at least 3x faster")[0].fault


def test_each_place_needs_its_own_words():
    places = [{"file": "README.md", "line": 1}, {"file": "README.md", "line": 3}]
    first, second = anchors("It is 3x faster.\n\nIn all, 5x faster.", places=places)
    assert (first.fault, second.line, second.wording) == (None, 3, "5x faster")


def test_a_phrase_must_mean_what_the_claim_says():
    def fault(phrase):
        return anchors(f"It is {phrase}.", places={"file": "README.md", "phrase": phrase})[0].fault

    assert fault("three times faster") is None
    assert fault("30x faster")
    assert fault("3x slower")
    assert fault("3x less memory")


@pytest.mark.parametrize(
    ("now", "change"),
    [
        ("On average it is 3x faster than grep on an H100.", "statistic"),
        ("It is 3x faster than awk on an H100.", "baseline"),
        ("It is 3x faster than grep on an A100.", "device"),
        ("In the backward pass it is 3x faster than grep on an H100.", "scope"),
        ("On an H100, our tool runs 3x faster than GNU grep.", None),
    ],
)
def test_a_recorded_sentence_ties_the_words_around_the_phrase(now, change):
    place = {"file": "README.md", "sentence": "It is 3x faster than grep on an H100."}
    [anchor] = anchors(now, places=place)
    assert anchor.wording == (change and now)
    assert f"another {change}" in anchor.fault if change else anchor.fault is None
    assert anchors(now, places=place | {"sentence": now})[0].fault is None
    assert anchors(now)[0].fault is None


@pytest.mark.parametrize(
    ("sentence", "stands"),
    [
        ("The formula is 3x faster than grep.", True),
        ("It is 3x faster than the usual way.", True),
        ("It is 3x faster.", True),
        ("Grep is 3x faster than the formula.", False),
        ("The formula is 3x faster than awk.", False),
    ],
)
def test_with_no_recorded_sentence_the_baseline_must_still_fit(sentence, stands):
    arms = {"subject": {"impl": "formula"}, "baseline": {"impl": "grep"}}
    [anchor] = anchors(sentence, places="README.md", **arms)
    assert (anchor.fault is None) == stands


@pytest.mark.parametrize("recorded", [None, "It is 3x faster.", "It is 3x faster than grep."])
@pytest.mark.parametrize(
    ("rivals", "baseline", "stands"),
    [
        ("grep and awk", "grep", False),
        ("awk and grep", "grep", False),
        ("grep, awk or perl", ["grep", "awk"], False),
        ("grep and awk", "old", False),
        ("grep and every other tool", "grep", False),
        ("any other tool", "grep", False),
        ("all alternatives", "grep", False),
        ("awk", "grep", False),
        ("grep and awk", ["grep", "awk"], True),
        ("grep and safer", "grep", True),
        ("grep, and simpler than any other tool", "grep", True),
    ],
)
def test_a_sentence_may_not_gain_a_baseline(recorded, rivals, baseline, stands):
    place = {"file": "README.md"} | ({"sentence": recorded} if recorded else {})
    arms = {"subject": {"impl": "formula"}, "baseline": {"impl": baseline}}
    [anchor] = anchors(f"It is 3x faster than {rivals}.", places=place, **arms)
    assert anchor.fault is None if stands else "another baseline" in anchor.fault


def test_each_baseline_of_a_sentence_may_have_a_claim_of_its_own():
    save("README.md", "It is 3x faster than grep and awk.")
    common = {"says": "3x faster", "subject": {"impl": "formula"}, "places": "README.md"}
    claims = [{"id": name, "baseline": {"impl": name}} | common for name in ("grep", "awk")]
    [finding] = citeark.load_findings(save("f.yaml", {"citeark": 1, "id": "f", "claims": claims}))
    assert [check.fault for check in check_quotes(finding)] == [None, None]


def test_a_changed_sentence_outside_the_project_is_not_quoted():
    save("notes.md", "It is 3x faster than secret.")
    Path("repo/.git").mkdir(parents=True)
    place = {"file": "../notes.md", "sentence": "It is 3x faster than grep."}
    [anchor] = anchors(None, at="repo/f.yaml", places=place)
    assert "another baseline" in anchor.fault
    assert "secret" not in repr(anchor)


def test_words_with_no_number_are_tied_too():
    claim = {"says": "never slower", "predicate": "at least 1x faster"}
    assert anchors("It is never slower.", **claim)[0].fault is None
    assert anchors("It is seldom slower.", **claim)[0].fault


def test_paths_start_at_the_finding():
    save("README.md", "It is 4x faster.")
    [anchor] = anchors(None, name="../README.md", at="bench/f.yaml")
    assert (anchor.file, anchor.wording) == ("README.md", "4x faster")


@pytest.mark.parametrize("name", ["../notes.md", "link.md", ".env", ".git/notes.md", "../key"])
def test_nothing_is_quoted_from_outside_the_project(name):
    for file in ("notes.md", "key", "repo/.env", "repo/.git/notes.md"):
        save(file, "It is 777x faster.")
    Path("repo/link.md").symlink_to("../notes.md")
    [anchor] = anchors(None, name=name, at="repo/f.yaml")
    assert anchor.fault
    assert "777" not in repr(anchor)


def test_only_regular_files_of_bounded_size_are_read():
    os.mkfifo("pipe.md")
    Path("folder.md").mkdir()
    Path("large.md").write_bytes(b"a" * (2 * 2**20 + 1))
    Path("loop.md").symlink_to("loop.md")
    faults = {
        "pipe.md": "not a regular file",
        "folder.md": "a folder",
        "large.md": "over the limit of 2 MiB",
        "absent.md": "cannot be read",
        "loop.md": "cannot be read",
        "a\0b": "cannot be read",
        "paper.pdf": "cannot be tied to a PDF",
    }
    for name, fault in faults.items():
        assert fault in anchors(None, name=name)[0].fault


def test_validate_fails_on_drift():
    anchors("It is 3x faster.")
    assert "a finding with 1 claim" in cli("validate", "f.yaml").stdout
    save("README.md", "It is 5x faster.")
    printed = cli("validate", "f.yaml", status=2).stderr
    assert "f.yaml: claim 'c': README.md:1 now says \"5x faster\"" in printed
