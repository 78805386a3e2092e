"""Turns a document's claims into a finding, with TODO wherever only a person can decide."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from citeark.documents.claims.setup import find_devices, find_versions
from citeark.documents.document import Document
from citeark.documents.extract_claims import Mention, StatedClaim, find_claims
from citeark.documents.load import is_document
from citeark.documents.quotes.equivalence import have_one_sense, quantity_of
from citeark.documents.quotes.excerpt import meaning_of
from citeark.model.base import FORMAT_VERSION
from citeark.model.finding.claim import Claim
from citeark.model.finding.field_types import TODO, Place, in_words
from citeark.model.finding.finding import ANY_DEVICE
from citeark.model.grouping import grouped
from citeark.model.identifiers import slug
from citeark.model.listing import listed
from citeark.model.params import IMPLEMENTATION
from citeark.parsing.conditions.phrases import find_conditions
from citeark.parsing.parser import declared_claims
from citeark.parsing.predicate import AND, Predicate
from citeark.redaction.text import environment_secrets, redacted
from citeark.store.yaml_writer import Commented, InLine, comment_lines, yaml_text

_LONGEST_SECTION = 80
_MOST_FOLDED = 12
_FOLDED = {
    "doubtful": "Perhaps results",
    "appendix": "In an appendix",
    "other_work": "Results of others",
    "background": "Settings, examples and background",
    "changelog": "In a changelog",
}
_SPELLED = str.maketrans({"µ": "u", "μ": "u"})
_SOURCE_KEYS = ("title", "version", "doi", "url")


def write_draft(
    document: Document, paper: Path, folder: Path, unfolded: bool = False
) -> tuple[str, int]:
    """The YAML of a finding that is to be saved in `folder`, and the number of its claims."""
    found = find_claims(document)
    kept = [stated for stated in found if unfolded or not stated.folded]
    devices = find_devices(document)
    claims = [claim for _, claim in draft_claims(document, kept, paper, folder, len(devices) == 1)]
    arms = dict.fromkeys(name for one in kept for name in (one.subject, one.baseline) if name)
    finding = {
        "citeark": FORMAT_VERSION,
        "id": _slug(paper.stem) or "paper",
        "source": _filled({**source_of(document), "software": find_versions(document, arms)}),
        "device": None if claims and all("device" in one for one in claims) else _device(devices),
        "grid": Commented(TODO, "such as {n: [512, 1024]}; remove it to take the evidence's grid"),
        "claims": claims or Commented([], "none was found; add any by hand"),
    }
    heading = (
        f"Drafted from {paper.name}. Remove the claims that you do not want to check, check the "
        f"names, and replace each {TODO}; `citeark validate` lists those that are left. To measure "
        "them with citeark, add a `workload`."
    )
    folded = [] if unfolded else [stated for stated in found if stated.folded]
    return yaml_text(_filled(finding), heading) + _listed_folded(folded), len(claims)


def draft_claims(
    document: Document,
    stated_claims: Iterable[StatedClaim],
    paper: Path,
    folder: Path,
    has_device: bool = False,
) -> list[tuple[StatedClaim, dict[str, Any]]]:
    """Each with its keys in a finding. One whose words no finding can hold becomes a warning."""
    drafted, ids = [], Counter[str]()
    for stated in stated_claims:
        claim, first = _claim(stated, paper, folder, has_device), stated.mentions[0]
        if why := _error_of(claim, first.predicate):
            document.warn(f'{first.location}: "{claim["says"]}" is left out: {why}')
            continue
        ids[name := claim["id"]] += 1
        claim["id"] = name if ids[name] == 1 else f"{name}_{ids[name]}"
        drafted.append((stated, claim))
    return drafted


def source_of(document: Document) -> dict[str, str]:
    return {key: document.source[key] for key in _SOURCE_KEYS if key in document.source}


def _device(named: Sequence[str]) -> Commented:
    if len(named) == 1:
        return Commented(named[0], "from the paper's setup")
    known = f"or `any`; the paper names {', '.join(named[:4])}"
    return Commented(TODO, known if named else "such as H100, or `any`")


def _listed_folded(claims: Sequence[StatedClaim]) -> str:
    lines = ["Not drafted; `citeark extract --all` drafts these too."] if claims else []
    for why, same in grouped(claims, lambda claim: claim.folded).items():
        lines.append(f"{_FOLDED[why or 'background']}:")
        firsts = (claim.mentions[0] for claim in same[:_MOST_FOLDED])
        lines += [f"  {one.location}: {_public(one.predicate.text)}" for one in firsts]
        lines += [f"  and {len(same) - _MOST_FOLDED} more"] if same[_MOST_FOLDED:] else []
    return "\n" * bool(lines) + comment_lines(lines)


def _claim(stated: StatedClaim, paper: Path, folder: Path, has_device: bool) -> dict[str, Any]:
    first = stated.mentions[0]
    words = first.predicate
    baseline = next(filter(None, (one.predicate.baseline for one in stated.mentions)), None)
    device = next(filter(None, (one.predicate.device for one in stated.mentions)), None)
    compares = words.needs_baseline or (words.kind == "share" and not words.of_peak and baseline)
    places = [_place(mention, first, paper, folder) for mention in stated.mentions]
    is_of_any = has_device and words.metric in ("memory", "size")
    subject_hint = f"such as {{impl: new}}{_conditions_in(first)}"
    claim = {
        "id": _id_of(words),
        "says": first.says,
        "predicate": first.pick and Commented(first.pick, "which of the claims in `says`"),
        "at": in_words(map(Place.model_validate, places)),
        "headline": stated.is_headline,
        "subject": _arm(stated.subject, _conditions_in(first)[2:]) or Commented(TODO, subject_hint),
        "baseline": compares
        and (
            _arm(stated.baseline)
            or Commented(TODO, f"the paper: {baseline}" if baseline else "such as {impl: old}")
        ),
        "device": stated.device or (ANY_DEVICE if is_of_any else None),
        "unstated": _unstated(words, bool(compares) and not baseline, device),
        "places": places,
    }
    return _filled(claim)


def _arm(named: str | None, comment: str = "") -> Commented | None:
    names = named.split(AND) if named else []
    selector = InLine({IMPLEMENTATION: names if names[1:] else named})
    return Commented(selector, comment) if names else None


def _conditions_in(mention: Mention) -> str:
    """The evidence may not show them, and then the finding has to."""
    claim = next(iter(declared_claims(mention.says)), None)
    found = () if mention.pick else find_conditions(mention.says, claim)
    said = [f"'{condition.text}'" for condition in found if not condition.is_optional]
    return f"; {listed(said)} may need a `where` or `assumes`" if said else ""


def _error_of(claim: dict[str, Any], meant: Predicate) -> str | None:
    values = {key: getattr(item, "value", item) for key, item in claim.items()}
    try:
        loaded = Claim.model_validate(values)
    except ValidationError as error:
        return error.errors()[0]["msg"].removeprefix("Value error, ").partition(";")[0]
    is_same = meaning_of(loaded.parsed) == meaning_of(meant)
    return None if is_same else "alone, it does not read as it does in its sentence"


def _id_of(words: Predicate) -> str:
    bound = {"at_least": "over", "at_most": "under"}.get(words.form) if words.strict else None
    form = bound or {"point": "", "range": "", "approx": "around"}.get(words.form, words.form)
    numbers = " ".join(dict.fromkeys(f"{number:.10g}" for number in (words.low, words.high)))
    unit = {"ratio": "x", "points": " points", "absolute": f" {words.unit or ''}"}.get(
        words.kind, "pct"
    )
    is_implied = words.kind == "absolute" or words.direction in ("faster", "slower")
    metric = "" if is_implied else "of peak" if words.of_peak else words.metric or ""
    if words.before:
        form = f"{words.before.low:.10g} {words.before.unit or ''} to {form}"
    return _slug(f"{form} {numbers}{unit} {words.direction or ''} {metric}")


def _unstated(words: Predicate, lacks_baseline: bool, device: str | None) -> list[str]:
    # "Up to" is about the best configuration, and "at least" about all of them.
    is_bound = words.is_bound and not words.strict
    statistic = words.aggregate or words.percentile or words.every or words.form == "up_to"
    stated = {"baseline": not lacks_baseline, "device": device, "statistic": statistic or is_bound}
    return [name for name, is_stated in stated.items() if not is_stated]


def _place(mention: Mention, first: Mention, paper: Path, folder: Path) -> dict[str, Any]:
    location = mention.location
    file, main = (_path_from(folder, path) for path in (location.file, paper))
    is_tied = location.line and is_document(paper) and f"{file}{main}".isprintable()
    ours, theirs = mention.predicate, first.predicate
    is_tied = is_tied and have_one_sense(ours, theirs) and quantity_of(ours) == quantity_of(theirs)
    place = {
        "file": is_tied and file,
        "part_of": is_tied and file != main and main,
        "section": (mention.passage.section or "")[:_LONGEST_SECTION].strip(),
        "page": location.page,
        "line": location.line,
        "phrase": mention.says != first.says and mention.says,
        "sentence": _public(mention.sentence),
    }
    return _filled(place)


def _public(text: str) -> str:
    return redacted(text, environment_secrets())


def _filled(keys: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value}


def _path_from(folder: Path, file: Path) -> str:
    path = file.parent.resolve() / file.name
    try:
        return Path(os.path.relpath(path, folder.resolve())).as_posix()
    except ValueError:  # On another drive.
        return path.as_posix()


def _slug(text: str) -> str:
    """Easy to type after --claim."""
    return slug(text.lower().translate(_SPELLED), word=r"[^\W_]+(?:\.\d[^\W_]*)*")
