"""Reasons and notes, each said once however many claims share it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from citeark.model.listing import counted
from citeark.model.verdicts import ClaimVerdict
from citeark.reports.summary.formatting import WIDTH, plain, wrapped

_NAMED = 6
"""How many claims a text names."""
FOUND = {
    "given": "given",
    "local": "found in ./evidence",
    "shipped": "shipped with citeark",
    "measured now": "measured now, into ./evidence",
}
CAUTIONS = {
    "goalposts_moved": "the claim was edited after the run",
    "control_off": "a call timed against itself is off, so ratios may be too",
    "order_effect": "the order of calls matters",
    "shared_device": "the device was shared",
    "launch_bound": "some calls are too short to time well",
    "changed_code": "the code has changed since it was measured",
    "mixed_versions": "the runs differ in versions",
    "unchecked_output": "outputs were not checked",
    "kernels_unseen": "the launched kernels were not seen",
    "assumed_noise": "the noise is assumed",
    "within_process": "the intervals are from one run, and another may differ more",
}
"""The notes that a summary keeps, in few words."""
REFUTATIONS = ("worse_than_claimed", "better_than_claimed")
"""These reasons explain an answer; the others hold one back."""


def shown_as(entry: ClaimVerdict) -> tuple[str, str]:
    """A figure's cells go by the figure's name."""
    return entry.finding, entry.figure.id if entry.figure else entry.id


def owners(said: Iterable[tuple[ClaimVerdict, str]]) -> dict[str, list[ClaimVerdict]]:
    """The entries of which each text is said."""
    own: dict[str, list[ClaimVerdict]] = defaultdict(list)
    for entry, text in said:
        own[text].append(entry)
    return own


def _by_text(
    entries: Sequence[ClaimVerdict],
    said: Iterable[tuple[ClaimVerdict, str]],
    among: int,
) -> Iterator[str]:
    """Each text once. It names its claims unless it goes for all `among` entries."""
    several = len({entry.finding for entry in entries}) > 1
    bodies = Counter((entry.finding, entry.id) for entry in entries)
    for text, own in owners(said).items():
        shared = Counter((entry.finding, entry.id) for entry in own)
        names = list(
            dict.fromkeys(
                (f"{entry.finding.rpartition('/')[2]} " if several else "")
                + shown_as(entry)[1]
                + (f" on {entry.device}" if shared[key] < bodies[key] else "")
                for entry in own
                if (key := (entry.finding, entry.id))
            )
        )
        more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
        yield text if len(own) == among else f"{text} ({', '.join(names[:_NAMED])}{more})"


def explain(entries: Sequence[ClaimVerdict], code: str, at: int, is_given: bool) -> list[str]:
    """`is_given`: the evidence was named, so a command that only scores again would lack it."""
    own = [(entry, reason) for entry in entries for reason in entry.reasons if reason.code == code]
    cells = len({(entry.finding, entry.id) for entry, _ in own if entry.figure})
    others = len({shown_as(entry) for entry, _ in own if not entry.figure})
    counts = [counted(others, "claim")] * bool(others)
    counts += [counted(cells, "figure cell")] * bool(cells)
    lines = [f"[{at}] {code}" + (f" ({', '.join(counts)})" if cells + others > 1 else "")]
    parts = ((entry, part) for entry, reason in own for part in reason.parts)
    for text in _by_text(entries, parts, len(own)):
        lines += wrapped(text, "    ", "      ")
    for text in _by_text(entries, ((entry, reason.next) for entry, reason in own), len(own)):
        lines += wrapped(text, "    Next: ")
    for command in dict.fromkeys(reason.command for _, reason in own if reason.command):
        lines += as_command(command) if " --run" in command or not is_given else []
    return lines


def as_command(text: str) -> list[str]:
    """Broken with backslashes, so that it can be pasted."""
    lines = [f"      $ {plain(text)}"]
    while len(lines[-1]) > WIDTH:
        lines[-1:] = [f"{lines[-1][: WIDTH - 1]}\\", lines[-1][WIDTH - 1 :]]
    return lines


def notes(entries: Sequence[ClaimVerdict]) -> list[str]:
    said = ((entry, note.message) for entry in entries for note in entry.notes)
    texts = _by_text(entries, said, len(entries))
    return [line for text in texts for line in wrapped(text, "Note: ")]
