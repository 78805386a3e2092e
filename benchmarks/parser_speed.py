"""The parser's CPU time on a paper's worth of prose, and its growth on text made to be hard.

    python -m benchmarks.parser_speed [--characters 5000]

Each text is parsed at one length and at eight times that, both as prose and as a finding's words.
"""

import argparse
import sys
import time
from collections.abc import Callable

from citeark.parsing.parser import parse, parse_declared

FACTOR, MOST_GROWTH, MOST_PAPER_SECONDS = 8, 14, 0.5
PAPER_CHARACTERS = 120_000
PROSE = (
    "The scheduler keeps one queue for each stream, and it moves work between them when one runs "
    "dry.",
    "Section 3.2 describes the layout, which follows earlier designs [4, 7] in most respects.",
    "Each tile holds 16x16 values, so that a warp can load it with a single instruction.",
    "This choice matters little for short inputs, but it decides the cost of the long ones.",
    "We therefore fix the order of the loops and leave the remaining choices to the compiler.",
    "On an A100 it is up to 2.3x faster than the library and needs 40% less memory on average.",
)
# What stands before, the piece that is repeated, and what stands after.
HARD = {
    "digits": ("", "7", "x faster"),
    "thousands": ("1", ",000", "1x faster"),
    "versions": ("v", "1.", "x"),
    "ranges": ("", "1-", "2x faster"),
    "one list": ("speedups of ", "1.5x, ", "and 2x, respectively"),
    "bare numbers": ("", "12 ", "ms"),
    "claims": ("", "2x faster than Wren on A100 and ", "so on"),
    "ellipses": ("cuts time by ", "5% and size by ", "9%"),
    "leads": ("", "up to about a ", "2x"),
    "compounds": ("2x faster than ", "state-of-", "art"),
    "nested LaTeX": ("", r"\textbf{$\frac{", r"2\times faster"),
    "open citations": ("", r"\cite[{[1, ", "2x"),
    "open tags": ("", '<a href="](', "2x"),
    "brackets": ("", "(2x (", ")"),
    "markup in a claim": ("2x", "$ {", "faster"),
    "dashes": ("2", "-", "3x"),
    "spaces": ("2", " ", "x"),
    "one word": ("2 ", "k", "/s"),
    "devices": ("2x on ", "NVIDIA RTX 4090 ", ""),
}


def seconds(work: Callable[[], object]) -> float:
    """The best of three."""
    found = []
    for _ in range(3):
        began = time.process_time()
        work()
        found.append(time.process_time() - began)
    return min(found)


def hard_seconds(shape: tuple[str, str, str], characters: int) -> float:
    before, piece, after = shape
    text = before + piece * (characters // len(piece)) + after
    return seconds(lambda: (parse(text), parse_declared(text)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--characters", type=int, default=5000, help="of the shorter text")
    characters = parser.parse_args().characters
    sentences = PROSE * (PAPER_CHARACTERS // len("".join(PROSE)))
    paper = seconds(lambda: [parse(sentence) for sentence in sentences])
    print(f"{len(sentences)} sentences, one in {len(PROSE)} with claims: {paper:.2f} s")
    worst = 0.0
    for name, shape in HARD.items():
        short, long = (hard_seconds(shape, size * characters) for size in (1, FACTOR))
        growth = long / max(short, 1e-3)  # Below a millisecond, a time is mostly noise.
        worst = max(worst, growth)
        print(f"{name}: {short:.3f} s, then {long:.3f} s", flush=True)
    print(f"{FACTOR} times the text takes at most {worst:.1f} times as long")
    sys.exit(None if paper <= MOST_PAPER_SECONDS and worst <= MOST_GROWTH else "a target is missed")


if __name__ == "__main__":
    main()
