"""A made-up paper with a claim of every kind of answer, and one whose every text is hostile.

With them, ways to run `report` and to read what it writes.
"""

import functools
from html.parser import HTMLParser
from pathlib import Path

from markdown_it import MarkdownIt

import citeark
from citeark.model.verdicts import Verdicts
from tests.support import cli, evidence_document, noisy, row, save

PAPERS = ["flashattention-2", "flashattention-3", "flatattention", "citeark"]
SIZES = [512, 1024, 2048]
SPEEDS = {"steady": [2, 2, 2], "rising": [1.2, 2, 2.8], "slow": [1.1] * 3, "quick": [4, 4, 4]}
HOSTILE = (
    '</title></style></svg>"\'><script>alert(1)</script><img src=x onerror="alert(1)"> | `a` '
    "**b** [c](javascript:alert(1)) ![d](d.png) <b>e</b> &amp; www.example.org me@example.org "
    "{{7*7}} \u202e\x1b[31m\n# f\n" + "W" * 120
)
FORMS = ["a.html", "a.md", "a.json"]
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self._parts = set(), [], []
        self.feed(html)
        self.text = " ".join("".join(self._parts).split())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self._parts.append(data)

    def values(self, name):
        return [value for key, value in self.attributes if key == name]


def read(name):
    text = Path(name).read_text(encoding="utf-8")
    return Page(MARKDOWN.render(text) if name.endswith(".md") else text)


def claims_of(audit):
    return {one.id: one for own in audit.papers for one in own.claims}


@functools.cache
def catalogue():
    """The audit of every bundled paper. It is scored once, for all tests."""
    return citeark.report(PAPERS)


def audit_of(name):
    [own] = [one for one in catalogue().papers if one.name == name]
    findings = {one.name for one in own.findings}
    conclusions = [one for one in catalogue().conclusions if one.finding in findings]
    return catalogue().model_copy(update={"papers": [own], "conclusions": conclusions})


def verdicts_in(audit):
    """What `verify` gives for the same papers."""
    claims = [one for own in audit.papers for one in own.claims]
    values = [one for own in audit.papers for figure in own.figures for one in figure.cells]
    return Verdicts(
        conclusions=audit.conclusions,
        claims=[view.entry for one in (*claims, *values) for view in one.results],
        across_devices=[],
        evidence=[
            {"found": "shipped", "run": None, "reduced": None}
            | one.model_dump(include={"path", "device", "origin"})
            for own in audit.papers
            for one in own.runs
        ],
    )


def run(*arguments, cwd="."):
    """What the command prints."""
    return cli(*arguments, cwd=cwd).stdout


def claim(name, subject=None, says="around 2x faster", **more):
    sides = {"subject": {"impl": subject or name}, "baseline": {"impl": "old"}}
    return {"id": name, "says": says, **sides, **more}


def timings(speeds=SPEEDS, scale=1):
    return [
        one
        for impl, own in {"old": [1, 1, 1], **speeds}.items()
        for size, speed in zip(SIZES, own, strict=True)
        for one in noisy(impl, scale * size / 128 / speed, {"n": size}, rounds=3)
    ]


def paper(folder="."):
    """Saves the finding and its evidence, and returns their paths."""
    figure = {
        "id": "figure-1",
        "unit": "ms",
        "down": ["impl"],
        "across": {"n": SIZES},
        "rows": [{"cell": ["old"], "values": ["4.0", "8.0", "12.0"]}],
    }
    finding = {
        "citeark": 1,
        "id": "sorting",
        "source": {"title": "Sorting, Twice as Fast", "doi": "10.1000/sort.1"},
        "device": "H100",
        "grid": {"n": SIZES},
        "stand_ins": [{"for": {"impl": "secret"}, "use": {"impl": "steady"}}],
        "claims": [
            *map(claim, SPEEDS),
            claim("abroad", "slow", device="A100", assumes=["The text names no pass."]),
            claim("replaced", "secret"),
            claim("in-theory", "secret", "50% less memory", about="algorithm"),
        ],
        "figures": [figure],
    }
    printed = [
        row(impl, [value], params={"n": size})
        for size in SIZES
        for impl, value in (("old", 8.01), ("rising", 7.01), ("steady", 4.01))
    ]
    sizes = [
        row(impl, [value * size], "memory", "B", {"n": size})
        for size in SIZES
        for impl, value in (("old", 8), ("steady", 4))
    ]
    save(
        Path(folder, "runs/h100.json"),
        evidence_document(timings() + sizes, "NVIDIA H100 80GB HBM3"),
    )
    save(Path(folder, "runs/printed.json"), evidence_document(printed, "H100", "reported"))
    return save(Path(folder, "sorting.yaml"), finding), str(Path(folder, "runs"))


def hostile_paper():
    name = '<i>"*_`|[x](y)&' + "W" * 100
    sides = {"subject": {"impl": HOSTILE}, "baseline": {"impl": "old"}}
    texts = dict.fromkeys(("title", "authors", "version"), HOSTILE)
    finding = {
        "citeark": 1,
        "paper": name,
        "id": name,
        "source": texts | {"doi": "javascript:alert(1)", "url": "data:text/html,<script>"},
        "device": HOSTILE,
        "assumes": [HOSTILE],
        "claims": [
            {"id": name, "says": "2x faster <u>", "at": HOSTILE, **sides},
            {"id": "b", "says": HOSTILE.replace("1", "").replace("7", "").replace("3", "")}
            | {"predicate": "2x", "needs": HOSTILE, "places": [{"sentence": HOSTILE}]}
            | {"subject": {"impl": "absent"}, "baseline": {"impl": "unknown"}},
        ],
        "figures": [
            {"id": "f", "at": HOSTILE, "unit": "ms", "where": {"impl": "old"}, "down": [HOSTILE]}
            | {"across": {"n": SIZES}, "rows": [{"cell": [HOSTILE[:99]], "values": [1, 2, "oom"]}]}
        ],
    }
    rows = [
        row(impl, [value], params={"n": size, HOSTILE: kind})
        for impl, value in ((HOSTILE, 1), ("old", 2))
        for size in SIZES
        for kind in (HOSTILE[:99], HOSTILE)
    ] + [row("broken", "crashed", message=HOSTILE)]
    evidence = evidence_document(rows, tool=HOSTILE, source=HOSTILE, run=HOSTILE) | {
        "environment": {"device": HOSTILE, HOSTILE: [HOSTILE]},
        "implementations": {HOSTILE: {"identity": HOSTILE, "kernels": [HOSTILE]}},
    }
    return citeark.Finding.model_validate(finding), citeark.Evidence.model_validate(evidence)
