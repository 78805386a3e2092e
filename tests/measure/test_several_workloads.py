"""Findings with different workloads, with none, and with a model."""

import json
from pathlib import Path

import pytest

import citeark
from tests.support import cli, fault_of, finding_document, measure, rows_for, save

SOURCE = """
    import citeark
    workload = citeark.Workload({})
    workload.implementation("a")(lambda: citeark.Measured(384, "KB", "memory"))
    workload.implementation("b")(lambda: 1)
"""


def saved(name, arguments="", impl="a", **more):
    save(f"f/{name}.py", SOURCE.format(arguments))
    top = {"id": name, "workload": f"{name}.py:workload", "protocol": {"repeats": 1}} | more
    return save(f"f/{name}.yaml", finding_document("384 KB", top=top, subject={"impl": impl}))


@pytest.mark.slow
def test_each_workload_gets_a_run_and_the_rest_is_passed_over():
    saved("one"), saved("two", "model_of='a chip'"), saved("three", needs="a simulator")
    done = cli("verify", "f", "--run", "--json")
    assert "nothing can be run for three" in done.stderr
    entries = json.loads(done.stdout)["claims"]
    assert [(entry["finding"], entry["origin"], entry["verdict"]) for entry in entries] == [
        ("one", "measured", "supported"),
        ("three", None, "unresolved"),
        ("two", "modelled", "unresolved"),
    ]
    assert entries[1]["reasons"][0]["next"] == "It needs a simulator."
    cli("run", "f", "-o", "e.json")
    assert sorted(path.name for path in Path().glob("e*.json")) == [
        "e-two-py-workload.json",
        "e.json",
    ]


def test_memory_that_is_reported_is_not_gauged_again():
    assert [row.samples for row in rows_for(measure(saved("one"), rounds=1), "a")] == [[384]]


def test_a_model_may_not_be_timed():
    status, message = fault_of(measure(saved("one", "model_of='a chip'", "b")), "b")
    assert (status, "return citeark.Measured" in message) == ("incorrect", True)


def test_a_model_names_its_own_device():
    [evidence] = citeark.load_evidence(measure(saved("one", "model_of='a chip'")).address)
    assert (evidence.environment.device, evidence.controls) == ("a chip", [])


def in_folder(name, kilobytes):
    save(f"{name}/w.py", SOURCE.format("").replace("384", str(kilobytes)))
    top = {"id": name, "workload": "w.py:workload", "protocol": {"repeats": 1}}
    return save(f"{name}/f.yaml", finding_document("384 KB", top=top, subject={"impl": "a"}))


def test_a_run_serves_another_finding_only_if_the_workload_is_the_same():
    measured = measure(in_folder("x", 384))
    others = in_folder("same", 384), in_folder("other", 999)
    assert [e.verdict for e in citeark.verify(others, measured).claims] == [
        "supported",
        "unresolved",
    ]
    assert "is not used" in cli("verify", others[1], "-e", "e.json").stderr


def test_nor_do_other_commands_count():
    def timed(name, seconds):
        top = {"id": name, "workload": "command", "commands": {"a": ["sleep", seconds]}}
        return save(f"{name}.yaml", finding_document("under 5 s", top=top, subject={"impl": "a"}))

    [entry] = citeark.verify(timed("slow", "9"), measure(timed("quick", "0"))).claims
    assert entry.pairs == []


@pytest.mark.slow
def test_workloads_of_one_name_get_files_of_their_own_and_all_are_checked_first():
    findings = [in_folder(name, size) for name, size in (("x", 1), ("y", 2), ("z", 3))]
    save("e-y.json", "kept")
    assert "e-y.json" in cli("run", *findings, "-o", "e.json", status=2).stderr
    assert not Path("e-z.json").exists()
    cli("run", *findings, "-o", "e.json", "--force")
    assert len({citeark.load_evidence(path)[0].run for path in Path().glob("e*.json")}) == 3
