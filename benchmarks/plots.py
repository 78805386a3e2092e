"""How many values of made-up matplotlib figures are read back, left unread, and misread.

    python -m benchmarks.plots [--seeds 1000] [--first 0] [--show] [--outlined [FONT ...]]

Each seed picks the kind of plot, its data, style sheet, scale, panels and legend. A value is
misread if its panel, category or series is wrong, or if it is off by more than 1% of the axis's
range or by more than the uncertainty that it states. It ends with the CPU time of a paper that
has a figure on each of 20 pages, and of one whose figures are past the limits. With
`--outlined`, all text is drawn as paths, in each of those installed fonts in turn.
"""

import argparse
import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont

from citeark.documents.load import read_paper
from tests.documents.plots.styles import FONTS, misread, outline_text, plotted, read

MOST_SECONDS = 10


def seconds_of_paper(points: int, is_outlined: bool) -> tuple[float, int]:
    """And how many values it gave. Each figure has four plots of four lines of that many points."""
    generator = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        with PdfPages(path := Path(folder, "paper.pdf")) as pages:
            for number in range(1, 21):
                page = Figure(figsize=(8.5, 11))
                for ax in page.subplots(2, 2, gridspec_kw={"bottom": 0.55}).flat:
                    for name in "ABCD":
                        ax.plot([generator.random() for _ in range(points)], "o-", label=name)
                    ax.legend(loc="upper left")
                if is_outlined:
                    outline_text(page)
                page.text(0.3, 0.5, f"Figure {number}: The time that each of the systems takes.")
                pages.savefig(page)
        start = time.process_time()
        floats = read_paper(path, path.name, floats=True).floats
        return time.process_time() - start, sum(len(one.values) for one in floats)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--show", action="store_true", help="list each figure with a fault")
    parser.add_argument("--outlined", nargs="*", metavar="FONT", help="default: matplotlib's own")
    options = parser.parse_args()
    is_outlined = options.outlined is not None
    fonts = (options.outlined or FONTS) if is_outlined else [None]
    for font in filter(None, fonts):
        findfont(FontProperties(family=[font]), fallback_to_default=False)
    counts: Counter[str] = Counter()
    causes: Counter[str] = Counter()
    for seed in range(options.first, options.first + options.seeds):
        figure = plotted(seed, font := fonts[seed % len(fonts)])
        plots = read(figure.pdf)
        wrong = misread(figure, plots)
        numbers = sum(value.number is not None for value in plots.values)
        right, missing = numbers - len(wrong), max(len(figure.truth) - numbers, 0)
        counts.update({"read": right, "not read": missing, "misread": len(wrong)})
        if missing:
            causes[(plots.not_read or "no cause given").split(" (")[0]] += 1
        if options.show and (wrong or missing):
            print(seed, font or "", f"{missing} not read:", plots.not_read, wrong[:2])
    for outcome, count in counts.items():
        print(f"{outcome}: {count} values, {count / counts.total():.2%}")
    for cause, count in causes.most_common():
        print(f"  {count} figures: {cause}")
    slowest = 0.0
    for points in (8, 80, 800):
        seconds, values = seconds_of_paper(points, is_outlined)
        slowest = max(slowest, seconds)
        print(f"20 pages, {points} points to a line: {seconds:.1f} s, {values} values")
    sys.exit("a target is missed" if counts["misread"] or slowest > MOST_SECONDS else None)


if __name__ == "__main__":
    main()
