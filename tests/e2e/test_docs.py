"""What the README and the manual show is what the product does."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import citeark
from tests.support import ROOT, cli, fault_of, measure, save

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BARS = ("radix,1000", "merge,1000", "merge,100000")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)


def test_the_readme_shows_real_output():
    command, *shown = blocks("README.md", "console")[0].splitlines()
    printed = iter(cli(*shlex.split(command)[3:]).stdout.splitlines())
    for line in shown:
        assert line.strip() == "…" or line in printed, line


def test_a_paper_is_audited_as_the_manual_says():
    page = "docs/auditing.md"
    save("paper.md", blocks(page, "markdown")[0])
    draft, *rest = "".join(blocks(page, "sh")).splitlines()
    assert "a draft with 1 claim" in cli(*shlex.split(draft)[1:]).stdout
    save("paper.yaml", blocks(page, "yaml")[0])
    printed = [cli(*shlex.split(line)[1:]).stdout for line in rest]
    measured, from_zip = (re.findall(r"  measured, .*|    n .*", printed[at]) for at in (1, -1))
    assert measured == from_zip and len(measured) > 1
    assert "The paper gives no sizes." in Path("audit.html").read_text()


def test_the_commands_for_your_own_code_run():
    for line in blocks("docs/workloads.md", "console")[0].splitlines():
        printed = cli(*shlex.split(line)[2:]).stdout
    assert "Evidence: measured now" in printed and "worst case" in printed


def test_the_example_workload_and_commands_run():
    save("w.py", blocks("docs/workloads.md", "python")[0])
    claim = {
        "id": "c",
        "says": "2x",
        "subject": {"impl": "in_place"},
        "baseline": {"impl": "copying"},
    }
    own = {
        "citeark": 1,
        "id": "f",
        "workload": "w.py:workload",
        "grid": {"n": [99]},
        "claims": [claim],
    }
    assert fault_of(measure(save("f.yaml", own)), "in_place")[0] == "ok"
    programs = save("g.yaml", blocks("docs/workloads.md", "yaml")[0])
    assert fault_of(measure(programs, "g.json", rounds=1), "long")[0] == "ok"


def test_the_example_formats_score_together():
    finding = "".join(blocks("docs/formats.md", "yaml"))
    paths = save("f.yaml", finding), save("e.json", blocks("docs/formats.md", "json")[0])
    entry, *bars = citeark.verify(*paths).claims
    assert [bar.id for bar in bars] == [f"figure-2:{cell}" for cell in BARS]
    assert (entry.pairs[0].ratio, len(entry.missing)) == (pytest.approx(100 / 51), 1)


def test_the_api_example_runs_and_every_public_name_is_listed():
    program = blocks("docs/commands.md", "python")[0]
    assert b"unresolved" in subprocess.check_output([sys.executable, "-c", program], cwd=ROOT)
    page = (ROOT / "docs/commands.md").read_text()
    assert [name for name in citeark.__all__ if name not in page] == ["__version__"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        text = Path(page.parent / target if target else page).read_text(errors="replace")
        headings = re.findall(r"^#+ (.*)", text, re.M)
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings
        ]
