"""The review of `check`: what disagrees first, then the main claims with their cells."""

import re
from collections.abc import Iterator, Sequence

from citeark.model.checked import Checked, Discrepancy, Unread
from citeark.model.conclusions import FALLS_SHORT, HOLDING, Conclusion
from citeark.model.grouping import grouped
from citeark.model.listing import counted, listed
from citeark.reports.terminal.overview import LINES_FOR_A_PAPER
from citeark.reports.wording.conclusions import suggested
from citeark.reports.wording.formatting import (
    capitalised,
    clipped,
    joined,
    sentence,
    shortened,
    wrapped,
)
from citeark.reports.wording.review import LABEL_ORDER, Review, count_labels

_LEAST_LINKED = 4
"""Claims of the body that hold make up this many."""
_MOST_REASONS = 3


def render_checked(checked: Checked, details: bool = False) -> str:
    """In as many lines as `verify` takes for a paper, unless with details."""
    ranked = sorted(checked.conclusions, key=_rank)
    shown = [claim for claim in ranked if details or claim.headline or _is_notable(claim)]
    room = max(_LEAST_LINKED - sum(bool(claim.basis) for claim in shown), 0)
    shown += [claim for claim in ranked if claim.basis and claim not in shown][:room]
    shown.sort(key=_rank)
    discrepancies = list(checked.discrepancies)
    while True:
        lines = [
            *clipped(_opening(checked), 4),
            *_discrepancies(discrepancies, len(checked.discrepancies)),
            *_claims(shown, checked, details),
            "",
            *_ending(checked, [claim for claim in ranked if claim not in shown], details),
        ]
        if details or len(lines) <= LINES_FOR_A_PAPER or not (shown or discrepancies):
            return "\n".join(lines) + "\n"
        is_plain = shown and (not _is_notable(shown[-1]) or len(shown) > len(discrepancies))
        if spare := [claim for claim in shown if not (claim.headline or _is_notable(claim))]:
            shown.remove(spare[-1])
        else:
            (shown if is_plain or not discrepancies else discrepancies).pop()


def _is_notable(claim: Conclusion) -> bool:
    return claim.label not in (*HOLDING, "not_checked")


def _rank(claim: Conclusion) -> tuple[bool, bool, bool, int]:
    is_notable = _is_notable(claim)
    order = LABEL_ORDER.index(claim.label) if is_notable else 0
    return not is_notable, claim.label == "not_checked", not claim.headline, order


def _opening(checked: Checked) -> str:
    title = shortened(checked.title.partition(": ")[0], 60)
    found = len(checked.discrepancies)
    places = f"It disagrees with itself in {counted(found, 'place')}." if found else ""
    if not checked.conclusions:
        return f"{title}: no performance claim was found. {places}"
    review = Review.of(checked.conclusions)
    leading = set(map(id, review.leading))
    others = [c for c in checked.conclusions if c.label in FALLS_SHORT and id(c) not in leading]
    more = f"Of its other claims, {count_labels(others)}." if others else ""
    return joined(f"{title}: {review.bottom_line}.", more, places, review.footing, by=" ")


def _discrepancies(shown: Sequence[Discrepancy], count: int) -> Iterator[str]:
    if count:
        yield ""
    for one in shown:
        which = f"{shortened(one.says, 80)} in " if one.kind != "abstract" and one.sentence else ""
        yield from clipped(f"{which}“{one.excerpt}” ({one.at}). {one.message}", 4, "!  ")
    if count > len(shown):
        yield f"!  and {count - len(shown)} more"


def _claims(claims: Sequence[Conclusion], checked: Checked, details: bool) -> Iterator[str]:
    links = {(link.finding, link.id): link for link in checked.links}
    if claims:
        yield ""

    def entry(claim: Conclusion) -> object:
        """The unchecked claims of one sentence make one entry."""
        is_alone = details or (claim.finding, claim.id) in links
        return claim.id if is_alone else (checked.sentences[claim.id],)

    for index, (claim, *others) in enumerate(grouped(claims, entry).values(), 1):
        number = f"{index}. "
        indent = " " * len(number)
        heading = f"“{checked.excerpts[claim.id]}” ({_places(claim)})"
        if others:
            whole = shortened(checked.sentences[claim.id].rstrip("."), 150)
            heading = f"“{whole}” ({len(others) + 1} claims; {_places(claim)})"
        if not (link := links.get((claim.finding, claim.id))):
            is_one = all(other.sentence == claim.sentence for other in others)
            why = claim.sentence if is_one else "Not checked: they have no sure link to cells."
            yield from clipped(f"{heading}. {why}", 3 + bool(others), number)
            continue
        remarks = [text for text in claim.remarks if "assumption" not in text]
        remarks = remarks if details or claim.label not in HOLDING else []
        is_read_off = not all(cell.is_printed for cell in (*link.subject, *link.baseline))
        if is_read_off and claim.label == "inconclusive":
            remarks = [f"the plot is too coarse to tell whether it is {claim.accepted} overall"]
        said = " ".join(map(sentence, (claim.phrase, *remarks)))
        yield from clipped(f"{heading}. {said} {suggested(claim) * _is_notable(claim)}", 4, number)
        source = link.source if link.at in link.source else f"{link.source} ({link.at})"
        cells = ", ".join(filter(None, [source, link.selects, "read off the axis" * is_read_off]))
        yield from clipped(f"{capitalised(cells)}: {link.arithmetic}.", 3, f"{indent}  ")


def _places(claim: Conclusion) -> str:
    """Where its words are quoted from."""
    first, _, others = (claim.at or claim.id).partition("; ")
    section, _, place = first.rpartition(", ")
    place = place.rpartition("/")[2]
    is_repeated = "abstract" in others.lower() and "abstract" not in first.lower()
    return joined(shortened(section, 30), place) + "; also in the abstract" * is_repeated


def _ending(checked: Checked, unshown: Sequence[Conclusion], details: bool) -> Iterator[str]:
    counts = []
    if linked := [claim for claim in unshown if claim.basis]:
        counts.append(f"Of {counted(len(linked), 'more claim')}, {count_labels(linked)}.")
    if agreeing := checked.agreeing_numbers:
        verb = "matches its cell" if agreeing == 1 else "match their cells"
        counts.append(f"{counted(agreeing, 'other number')} of the text {verb}.")
    if unlinked := len(unshown) - len(linked):
        counts.append(f"Not checked: {counted(unlinked, 'more claim')} with no sure link to cells.")
    if unshown:
        counts.append("--details shows every claim.")
    yield from clipped(" ".join(counts), 4)
    yield from clipped(_named(checked.read) or "no table or plot", 2, "Read: ")
    # Those that are also listed as read come first, where their reason is never left out.
    unread = sorted(checked.not_read, key=lambda one: not one.is_partly_read)
    reasons = grouped(unread, lambda one: _cause(one, details))
    parts = [f"{_named([one.source for one in same])} ({why})" for why, same in reasons.items()]
    if not details and parts[_MOST_REASONS:]:
        rest = [one.source for same in list(reasons.values())[_MOST_REASONS - 1 :] for one in same]
        parts[_MOST_REASONS - 1 :] = [_named(rest)]
    if parts:
        text = "; ".join(parts)
        yield from wrapped(text, "Not read: ") if details else clipped(text, 4, "Not read: ")


def _cause(unread: Unread, details: bool) -> str:
    if not unread.is_partly_read:
        return unread.why
    return f"in part: {unread.why}" if details else "in part"


def _named(sources: Sequence[str]) -> str:
    """Such as "Tables 1 and 2, Figure 3"."""
    kinds = grouped(
        dict.fromkeys(sources), lambda name: re.sub("^the | .*", "", name.replace("the ", "the_"))
    )
    parts = []
    for kind, names in kinds.items():
        if kind.startswith("the_"):
            parts.append(counted(len(names), kind[4:]) if names[1:] else names[0])
        else:
            numbers = [name.partition(" ")[2] for name in names]
            parts.append(f"{kind}{'s' * (len(names) > 1)} {listed(numbers)}")
    return ", ".join(parts)
