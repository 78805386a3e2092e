"""`verify`, `report` and `gate` agree on which runs are of the code at hand."""

from pathlib import Path

import pytest

import citeark
from tests.support import cli, finding_document, save

RUN = ("verify", "f.yaml", "--run", "--processes", "2", "--rounds", "2")


@pytest.fixture
def measured_slow_then_quick():
    commands = {
        name: {"run": ["sh", f"{name}.sh"], "reads": "t=([0-9.]+)", "unit": "ms", "metric": "time"}
        for name in ("new", "old")
    }
    top = {"workload": "command", "commands": commands}
    save("f.yaml", finding_document("at least 2x faster", top=top))
    save("old.sh", "echo t=9.000\n")
    for time in ("8.000", "1.000"):
        save("new.sh", f"echo t={time}\n")
        cli(*RUN)


def test_after_a_revert_the_run_of_that_code_counts(measured_slow_then_quick):
    assert citeark.verify("f.yaml").conclusions[0].label == "holds" and citeark.gate("f.yaml")
    save("new.sh", "echo t=8.000\n")
    [conclusion] = citeark.verify("f.yaml").conclusions
    assert conclusion.label == "overstated" and not citeark.gate("f.yaml")
    assert not any("has changed" in caution for caution in conclusion.cautions)


def test_with_no_run_of_the_code_at_hand_the_answer_says_so(measured_slow_then_quick):
    save("new.sh", "echo t=5.000\n")
    assert "has changed since it was measured" in cli("verify", "f.yaml").stdout
    cli("report", "f.yaml", "-o", "a.md")
    assert "has changed since it was measured" in Path("a.md").read_text()
    assert citeark.gate("f.yaml").claims[0].reasons[0].code == "changed_code"
