"""Each error names its file, its place and its fix."""

import json
from pathlib import Path

import pytest

import citeark
from citeark.store.evidence_file import write_evidence
from tests.support import (
    cli,
    evidence,
    evidence_document,
    finding,
    finding_document,
    noisy,
    ratio_rows,
    row,
    save,
)

GOOD = row("new", [1.0, 2.0])
FINDING = """\
citeark: 1
id: f
claims:
  - id: c
    says: 2x faster
    subject: {impl: new}
    baseline: {impl: old}
"""


def rejection(load, name, content):
    with pytest.raises(citeark.InputError) as caught:
        load(save(name, content))
    assert str(caught.value).startswith(name)
    return str(caught.value)


def with_row(**change):
    return evidence_document(
        [row("old", [1.0]), {k: v for k, v in (GOOD | change).items() if v != ...}]
    )


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("", ["empty"]),
        ('{"citeark": 1,\n}', ["e.json:2:", "not valid JSON"]),
        ('{"citeark": 1, "citeark": 1}', ["duplicate key"]),
        ("[" * 5000, ["not valid JSON"]),
        ("[1]", ['"citeark": 1']),
        (with_row() | {"citeark": 2}, ["version 2", "upgrade"]),
        (with_row() | {"citeark": True}, ["no format version"]),
        (with_row() | {"origin": "mesured"}, ["origin", "did you mean 'measured'"]),
        (with_row() | {"environment": {}}, ["environment.device", "missing"]),
        (with_row(samples=..., sampels=[1]), ["measurements[1].sampels", "did you mean 'samples'"]),
        (with_row(unit="parsec"), ["measurements[1]", "s, ms, us or ns"]),
        (with_row(unit="MB"), ["not a unit of time"]),
        (with_row(unit=...), ["measurements[1]", "`unit` is missing"]),
        (with_row(samples=[1, float("nan")]), ["measurements[1].samples[1]", "NaN"]),
        (with_row(samples=[1, float("inf")]), ["measurements[1].samples[1]", "finite"]),
        (with_row(samples=[1, 0]), ["samples[1] is 0", "above 0"]),
        (with_row(samples=[-1]), ["samples[0] is -1"]),
        (with_row(samples=[1e300]), ["samples[0]"]),
        (with_row(samples=["1"]), ["without quotes"]),
        (with_row(samples=[True]), ["samples[0]", "must be a number"]),
        (with_row(samples=[]), ["measurements[1]", "empty"]),
        (with_row(rounds=[0]), ["`rounds`"]),
        (with_row(params={"n": [1]}), ["measurements[1].params.n", "must be one"]),
        (with_row(params={"impl": "old"}), ["measurements[1] is a duplicate of measurements[0]"]),
    ],
)
def test_bad_evidence(content, expected):
    message = rejection(citeark.load_evidence, "e.json", content)
    assert all(part in message for part in expected) and "\n" not in message, message


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("id: f", "id: [f", ["f.yaml:", "not valid YAML"]),
        ("citeark: 1", "citeark: 7", ["upgrade"]),
        ("id: f", "id: f\nid: g", ["f.yaml:3", "twice"]),
        ("id: f", "id: f\ngrid: &a {n: *a}", ["aliases"]),
        ("id: f", "id: f\ngrid: " + "[" * 200 + "]" * 200, ["nested too deeply"]),
        ("baseline", "basline", ["f.yaml:7", "claims[0].basline", "did you mean 'baseline'"]),
        ("says", "sais", ["f.yaml:5", "did you mean 'says'"]),
        ("2x faster", "much faster", ["f.yaml:4", "holds no claim", "predicate"]),
        ("2x faster", "2x faster and 3x less memory", ["holds 2 claims", "^^"]),
        (
            "2x faster",
            "2x backward speedup\n    where: {pass: forward}",
            ["'backward'", "pass=forward"],
        ),
        (
            "faster\n    subject: {impl: new}",
            "causal gain\n    subject: {causal: false}",
            ["'causal'"],
        ),
        ("    baseline: {impl: old}\n", "", ["add a `baseline`"]),
        ("old", "new", ["same configurations"]),
        ("id: c", "id: c\n    tolerance: 3", ["claims[0].tolerance", "like 3%"]),
        ("id: c", "id: c\n    reading: medain", ["did you mean 'median'"]),
        ("id: f", "id: f\nworkload: command\ncommands: {new: ls -l}", ["as a list"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_finding(old, new, expected):
    message = rejection(citeark.load_findings, "f.yaml", FINDING.replace(old, new))
    assert all(part in message for part in expected) and message.count("f.yaml") == 1, message


def test_an_error_after_many_sound_rows_keeps_its_place():
    rows = [row("new", [1.0], params={"n": n}) for n in range(4500)] + [row("old", ["1"])]
    message = rejection(citeark.load_evidence, "e.json", evidence_document(rows))
    assert message.startswith("e.json: measurements[4500].samples[0]: must be a number")


def test_an_error_in_many_rows_is_said_once():
    rows = [row("new", [1.0], unit="parsec", params={"n": n}) for n in range(5000)]
    assert rejection(citeark.load_evidence, "e.json", evidence_document(rows)).endswith(
        "(and 4999 more like it)"
    )


def test_a_selector_that_leaves_two_candidates():
    rows = [one for tile in (8, 16) for one in noisy("new", 1.0, {"n": 1, "tile": tile})]
    with pytest.raises(citeark.InputError, match=r"claim 'c'.*two candidates.*add tile"):
        citeark.verify(finding(pair_on="n"), evidence(rows + noisy("old", 2.0, {"n": 1})))


def test_the_digest_shows_an_edit_but_not_a_new_layout():
    write_evidence(evidence([row("new", [2.0, 1.5])]), Path("e.json"))
    document = json.loads(Path("e.json").read_text())
    assert citeark.load_evidence(save("other.json", json.dumps(document, indent=8, sort_keys=True)))
    document["measurements"][0]["samples"][0] = 1.9
    assert "digest: the content has changed" in rejection(citeark.load_evidence, "e.json", document)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(encoding):
    Path("f.yaml").write_bytes(FINDING.replace("\n", "\r\n").encode(encoding))
    Path("e.json").write_bytes(json.dumps(evidence_document(ratio_rows([2]))).encode(encoding))
    assert citeark.verify("f.yaml", "e.json").claims[0].verdict == "supported"


def test_yaml_keeps_words_and_locators_as_written():
    text = FINDING.replace("id: c", "id: 1\n    at: 3.10\n    where: {mode: [no, on], rate: 1e-3}")
    [claim] = citeark.load_findings(save("f.yaml", text))[0].claims
    assert (claim.id, claim.at, claim.where) == (
        "1",
        "3.10",
        {"mode": ["no", "on"], "rate": [0.001]},
    )


def test_evidence_is_never_replaced_unasked():
    save("e.json", "precious")
    with pytest.raises(citeark.InputError, match="--force"):
        write_evidence(evidence([GOOD]), Path("e.json"))
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("e.json", "precious")]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["verify", "f.yaml", "--evidence", "bad.json"], "bad.json:1:"),
        (["verify", "f.yaml", "--evidence", "absent.json"], "absent.json: cannot be read"),
        (["verify", "flashattention-2/causal-gian"], "did you mean 'flashattention-2/causal-gain'"),
        (["verify", "f.yaml", "--reading", "avg"], "no reading"),
        (["verify", "f.yaml", "--budget", "5m"], "need --run"),
        (["verify", "f.yaml", "--run"], "names no `workload`"),
        (["run", "f.yaml"], "-o FILE"),
        (["run", "f.yaml", "-o", "x.json", "--shard", "0/4"], "counts from 1"),
        (["run", "f.yaml", "-o", "x.json", "--budget", "soon"], "no duration"),
        (["validate", "."], "bad.json:1:"),
        (["schema", "evidnce"], "did you mean 'evidence'"),
    ],
)
def test_the_command_exits_with_2(arguments, expected):
    save("f.yaml", finding_document())
    save("bad.json", "{oops")
    done = cli(*arguments, status=2)
    assert expected in done.stderr


def test_other_spellings_of_a_metric_and_of_whole_numbers_lose_no_row():
    rows = ratio_rows([2])
    rows[0] |= {"metric": "Time", "process": 0.0}
    path = save("e.json", evidence_document(rows) | {"citeark": 1.0})
    assert citeark.verify(finding(), path).claims[0].pairs[0].processes == 5


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("paper.pdf", b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n\0", "a PDF"),
        ("2307.08691", b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n\0", "a PDF"),
        ("README.md", b"# Tool\n\nUse: this: `citeark: 1`\n", "Markdown"),
        ("README", b"It is 2x faster.\n", "a text"),
        ("main.tex", b"\\documentclass{article}\n", "LaTeX"),
    ],
)
def test_a_paper_in_the_place_of_a_finding(name, content, kind):
    Path(name).write_bytes(content)
    with pytest.raises(citeark.InputError, match=f"this is {kind}.* citeark extract {name} -o"):
        citeark.verify(name)


def test_a_schema_replaces_no_other_file_unasked():
    for _ in range(2):
        cli("schema", "finding", "-o", ".")
    save("verdicts.schema.json", "precious")
    assert "--force" in cli("schema", "-o", ".", status=2).stderr
    assert not Path("evidence.schema.json").exists()
    cli("schema", "-o", ".", "--force")
    assert "$schema" in Path("verdicts.schema.json").read_text()


def test_a_commands_options_are_keywords():
    save("new.csv", "n,time\n1,1.000\n")
    save("old.csv", "n,time\n1,2.000\n")
    flags = {"file_pattern": "{impl}.csv", "unit": {"time": "ms"}}
    audit = citeark.report(finding(), ".", output="r.md", bundle=True, claim="c", **flags)
    assert audit.papers[0].claims[0].verdict == "supported" and Path("r.zip").exists()
    with pytest.raises(TypeError, match="did you mean 'pattern'"):
        citeark.load_evidence("new.csv", patern="{n}")
