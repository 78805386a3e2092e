"""Holds one document's prose against its tables and plots."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from citeark.documents.claims.own_name import own_name
from citeark.documents.document import Document
from citeark.documents.extract_claims import StatedClaim
from citeark.documents.outline import sections_of
from citeark.errors import InputError
from citeark.linking import abstract, averages, wording
from citeark.linking.arithmetic import claim_of
from citeark.linking.candidates import Candidate
from citeark.linking.cells import Results, results_of
from citeark.linking.closeness import is_misquoted
from citeark.linking.find_statements import is_own, statements_of
from citeark.linking.link import Link, Linker, Outcome
from citeark.linking.names import Names
from citeark.linking.odds import BEYOND_DOUBT
from citeark.linking.own_system import OwnSystem
from citeark.linking.references import Tie
from citeark.linking.statements import Statement
from citeark.linking.terms import abbreviations_in
from citeark.linking.to_claims import best_place, parts_of
from citeark.linking.to_findings import Part
from citeark.linking.to_parameters import Keys
from citeark.model.checked import Discrepancy, LinkedClaim
from citeark.model.conclusions import HOLDING
from citeark.model.finding.finding import Finding
from citeark.model.finding.paper import Paper, inherited
from citeark.model.finding.reported import Reported
from citeark.model.grouping import grouped
from citeark.model.scored import ScoredFinding
from citeark.scoring.score import Scorer


@dataclass(frozen=True, slots=True)
class LinkedPaper:
    results: Sequence[Results]
    parts: list[Part]
    scored: list[ScoredFinding]
    links: list[LinkedClaim]
    quoted: dict[str, Statement]
    """By each claim's id, the place that is scored, or else its first."""
    discrepancies: list[Discrepancy]
    agreeing_numbers: int
    outcomes: Mapping[Statement, Outcome]


def link_paper(
    document: Document,
    claims: Sequence[StatedClaim],
    drafted: Sequence[tuple[StatedClaim, Keys]],
    paper: Keys,
    most_pairs: int,
) -> LinkedPaper:
    """`drafted` has the id, words and places of each claim that is to be scored, and `paper` the
    keys of its paper.yaml."""
    linker = linker_of(document, claims)
    names, results, statements = linker.names, linker.results, linker.statements
    if len(statements) * (cells := sum(len(one.cells) for one in results)) > most_pairs:
        raise InputError(
            f"its {len(statements):,} numbers times its {cells:,} cells are over the limit of "
            f"{most_pairs:,}; check its parts one by one"
        )
    outcomes = linker.outcomes()
    quoted = {end for one in statements for end in one.ends}
    for one in (one for one in statements if one.words.before):
        if link := _of_two_ends(one, [outcomes[end] for end in one.ends]):
            outcomes[one] = Outcome(link, link.candidate.results)

    drafts = {id(claim): keys for claim, keys in drafted}
    of_claim = grouped(
        (one for one in statements if id(one.claim) in drafts), lambda s: id(s.claim)
    )
    chosen = [best_place(of_claim[key], outcomes, names) for key in drafts if key in of_claim]
    while True:
        parts, links = parts_of(chosen, outcomes, drafts, names)
        scored = _scored(parts, paper)
        if not (unsure := list(_unsure(scored, links))):
            break
        for link in unsure:
            near = link.candidate
            outcomes[near.statement] = Outcome(None, near.results, link.doubt, near)

    sure = [outcome.link for outcome in outcomes.values() if outcome.link]
    decided = {*chosen, *(one for one in outcomes if not one.claim)}
    tied = (
        link
        for link in sure
        if link.candidate.statement in decided or link.candidate.tie >= Tie.PARAGRAPH
    )
    misquoted = list(filter(None, map(_misquotation, tied)))
    fitting = [link.candidate.statement for link in sure if link.odds and not _misquotation(link)]
    discrepancies = [
        *misquoted,
        *(found for one in results for found in averages.in_table(one)),
        *(found for one in statements for found in averages.in_sentence(one)),
        *abstract.beyond_the_body(statements, set(fitting)),
    ]
    records = [
        wording.record_of(link.candidate, f"{paper['paper']}/{finding}", claim)
        for (finding, claim), link in links.items()
    ]
    shown = {
        drafts[id(one.claim)]["id"]: one if outcomes[one].link else of_claim[id(one.claim)][0]
        for one in chosen
    }
    agreeing = sum(not one.mention and one not in quoted for one in fitting)
    return LinkedPaper(results, parts, scored, records, shown, discrepancies, agreeing, outcomes)


def linker_of(document: Document, claims: Sequence[StatedClaim]) -> Linker:
    prose = [
        (passage.text, section.part == "abstract" or not passage.section)
        for passage, section in zip(document.passages, sections_of(document), strict=True)
        if passage.role == "prose"
    ]
    texts, summary = [text for text, _ in prose], [text for text, leads in prose if leads]
    abbreviations = abbreviations_in([*texts, *(one.caption for one in document.floats)])
    results = list(filter(None, (results_of(one, abbreviations) for one in document.floats)))
    called = [own_name(document), *(claim.subject for claim in claims if claim.is_headline)]
    # A rival is the subject of some sentences too, but is more often what they compare with.
    subjects = [claim.subject for claim in claims if claim.subject and is_own(claim)]
    rivals = [one.predicate.baseline or "" for claim in claims for one in claim.mentions]
    counts = Counter(subjects)
    rivalling = {name: sum(name in rival for rival in rivals) for name in counts}
    subjects = [name for name in subjects if rivalling[name] < counts[name]]
    own = OwnSystem(list(filter(None, dict.fromkeys(called))), subjects, results)
    names = Names(abbreviations, own, document.source.get("title", ""), summary, texts)
    return Linker(document, results, names, statements_of(document, claims))


def _of_two_ends(statement: Statement, ends: Sequence[Outcome]) -> Link | None:
    """ "From 24 GB to 1 MB" is about two cells that differ in one label."""
    links = [end.link for end in ends if end.link and end.link.odds]
    if len(links) != 2 or any(link.candidate.pool.pairs[1:] for link in links):
        return None
    before, after = (link.candidate for link in links)
    [(baseline, _)], [(subject, _)] = before.pool.pairs, after.pool.pairs
    if before.results is not after.results or subject.unit != baseline.unit:
        return None
    axes = [a for a in after.results.axes if subject.labels[a.index] != baseline.labels[a.index]]
    if not (claim := claim_of(statement)) or len({axis.of_rows for axis in axes}) != 1:
        return None
    pool = after.pool._replace(pairs=[(subject, baseline)])
    joined = replace(after, statement=statement, claim=claim, arm=axes[-1], pool=pool)
    return Link(joined, min(link.odds for link in links), "each end was found by its number")


def _scored(parts: Sequence[Part], paper: Keys) -> list[ScoredFinding]:
    shared = Paper.model_validate(paper)
    scored = []
    for part in parts:
        finding = Finding.model_validate(inherited(part.finding, paper))
        evidence = (
            Reported.model_validate(part.reported).evidence_of(shared) if part.reported else []
        )
        scored.append((finding, Scorer(evidence).score(finding)))
    return scored


def _unsure(
    scored: Sequence[ScoredFinding], links: Mapping[tuple[str, str], Link]
) -> Iterator[Link]:
    """A link that rests on its number may confirm a claim, but not count against it. Authors
    round a gain down, so a firm one may be understated."""
    for finding, claims in scored:
        for claim, result in zip(finding.claims, claims, strict=True):
            link = links.get((finding.id, claim.id))
            is_averaged = link and link.candidate.statistics[0] in ("mean", "geomean")
            is_loose = claim.parsed.is_bound and (is_averaged or not (link and link.odds))
            harmless = ("holds",) if is_loose else (*HOLDING, "inconclusive")
            is_firm = link and link.odds >= (BEYOND_DOUBT if link.candidate.pool.guesses else 1)
            if is_firm and result.label == "understated":
                continue
            if link and (
                result.label == "not_checked" or (link.doubt and result.label not in harmless)
            ):
                yield link


def _misquotation(link: Link) -> Discrepancy | None:
    """A number that is to be that of one cell, and is not."""
    candidate: Candidate = link.candidate
    words, [(cell, other), *rest] = candidate.statement.words, candidate.pool.pairs
    is_quoted = words.form == "point" and not words.hedged and not (other or rest)
    is_as_printed = cell.source.printed and math.isclose(
        candidate.values[0].value, abs(cell.number)
    )
    if link.doubt or not (is_quoted and is_as_printed):
        return None
    if not is_misquoted(words.low, words.steps[0], candidate.values[0]):
        return None
    statement = candidate.statement
    return Discrepancy(
        kind="misquoted",
        at=str(statement.location),
        says=statement.sentence[slice(*statement.number)],
        message=f"{wording.place_of(candidate)} has {wording.cell_text(cell)} for "
        f"{wording.selection(candidate)}.",
        excerpt=wording.excerpt_of(statement, whole=True),
        sentence=statement.sentence,
    )
