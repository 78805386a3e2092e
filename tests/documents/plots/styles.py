"""Plots made-up data with matplotlib in a seeded style, and compares what is read back."""

import io
import math
import random
from dataclasses import dataclass, field
from pathlib import Path

import matplotlib as mpl
import matplotlib.style
import pdfplumber
from matplotlib.figure import Figure
from matplotlib.patheffects import Normal
from matplotlib.text import Text
from matplotlib.ticker import EngFormatter, FuncFormatter, PercentFormatter

from citeark.documents.document import Location
from citeark.documents.plots.budget import Budget
from citeark.documents.plots.drawing import Drawing
from citeark.documents.plots.interpreter import drawing_of
from citeark.documents.plots.layout import layout_of
from citeark.documents.plots.reader import TOTAL, Plots, read_plots

SHEETS = (
    *["default"] * 4, "classic", "ggplot", "bmh", "fivethirtyeight", "grayscale", "Solarize_Light2",
    "seaborn-v0_8", "seaborn-v0_8-whitegrid", "seaborn-v0_8-ticks", "seaborn-v0_8-white",
    "seaborn-v0_8-paper", "tableau-colorblind10",
)  # fmt: skip
KINDS = ("bars", "bars", "level bars", "stacks", "lines", "lines", "points")
SYSTEMS = ("Ours", "Baseline", "zstd -3", "Fast (v2)", "B-tree", "8", "No cache")
CATEGORIES = ("wiki", "urls", "TPC-H", "gcc", "c4 en", "Mean")
TITLES = ("Forward", "Backward", "Small keys", "Large keys")
FONTS = ("DejaVu Sans", "DejaVu Serif", "STIXGeneral")
"""Of those that come with matplotlib."""
PLACES = ("best", "upper left", "above", "right", "figure", "first")


@dataclass
class Plotted:
    pdf: bytes = b""
    style: dict = field(default_factory=dict)
    truth: dict = field(default_factory=dict)
    """By panel, category and series: the value, and 1% of the axis's range there."""


def pdf_of(figure: Figure, **options) -> bytes:
    figure.savefig(file := io.BytesIO(), format="pdf", **options)
    return file.getvalue()


def outline_text(figure: Figure) -> None:
    """Its text will be drawn as filled paths."""
    figure.draw_without_rendering()
    for text in figure.findobj(Text):
        text.set_path_effects([Normal()])


def drawn(pdf: bytes) -> Drawing:
    with pdfplumber.open(io.BytesIO(pdf)) as opened:
        return drawing_of(opened.pages[0], Budget())


def read(pdf: bytes) -> Plots:
    return read_plots(layout_of(drawn(pdf)), Location(Path("figure.pdf"), page=1))


def plotted(seed: int, outlined_font: str | None = None) -> Plotted:
    rng = random.Random(seed)
    pick, chance = rng.choice, lambda share: rng.random() < share
    style = {
        "sheet": pick(SHEETS), "kind": pick(KINDS), "legend": pick(PLACES),
        "grid": pick([(1, 1), (1, 1), (1, 2), (1, 3), (2, 2)]), "share": chance(0.3),
        "scale": pick(["zero", "zero", "raised", "log", "log2", "negative"]),
        "size": pick([0.003, 1, 40, 900, 3e4, 5e6]), "ticks": pick([None] * 3 + [*"k%,"]),
        "by": pick(["colour", "colour", "pattern", "both"]), "errors": chance(0.25),
        "labels": chance(0.25), "turn": pick([0, 0, 0, 30, 45, 90]), "alpha": pick([1, 1, 0.7]),
        "x": pick(["log2", "linear", "names"]), "marked": chance(0.7),
        "edge": pick([None, "black"]),
    }  # fmt: skip
    if style["kind"] == "stacks":
        style["scale"] = "zero"
    settings = {
        "pdf.fonttype": pick([3, 42]), "font.family": pick(["sans-serif", "serif"]),
        "font.size": pick([8, 10, 12]), "axes.formatter.use_mathtext": chance(0.3),
        "axes.spines.top": (boxed := chance(0.7)), "axes.spines.right": boxed,
        "legend.frameon": chance(0.6), "ytick.direction": pick(["in", "out"]),
    }  # fmt: skip
    if outlined_font:
        settings["font.family"] = [outlined_font, "DejaVu Sans"]
    result = Plotted(style=style)
    with mpl.style.context([style["sheet"], settings]):
        rows, columns = style["grid"]
        size = (pick([4.2, 5.5]) * columns, pick([3, 4]) * rows)
        figure = Figure(figsize=size, layout="constrained")
        axes = figure.subplots(rows, columns, squeeze=False, sharey=style["share"]).ravel()
        names, count = rng.sample(SYSTEMS, rng.randint(2, 4)), rng.randint(3, 6)
        titles = TITLES if len(axes) > 1 else [pick(["", "Forward"])]
        data = [
            _panel(ax, t, names, count, style, rng) for ax, t in zip(axes, titles, strict=False)
        ]
        _legend(figure, axes, style["legend"], len(names))
        if outlined_font:
            outline_text(figure)
        result.pdf = pdf_of(figure, bbox_inches="tight", transparent=chance(0.15))
        for ax, values in zip(axes, data, strict=True):
            low, high = ax.get_xlim() if style["kind"] == "level bars" else ax.get_ylim()
            for key, value in values.items():
                is_log = style["scale"].startswith("log")
                span = value * math.log(high / low) if is_log else high - low
                result.truth[key] = value, span / 100
    return result


def _panel(ax, title, names, count, style, rng):
    kind, scale, size = style["kind"], style["scale"], style["size"]
    low = {"raised": 0.6, "negative": -0.6}.get(scale, 0.08)

    def draw() -> float:
        return size * (10 ** rng.uniform(0, 3) if "log" in scale else rng.uniform(low, 1))

    xs, categories = list(range(count)), CATEGORIES[:count]
    if kind in ("lines", "points") and style["x"] != "names":
        xs = [2 ** (i + 5) if style["x"] == "log2" else 10 * (i + 1) for i in xs]
        categories = [str(x) for x in xs]
    truth, tops = {}, [0.0] * count
    for index, name in enumerate(names):
        ys = [draw() for _ in xs]
        truth |= {(title, c, name): y for c, y in zip(categories, ys, strict=True)}
        _series(ax, xs, ys, tops, index, len(names), name, style)
        tops = [top + y for top, y in zip(tops, ys, strict=True)]
    if kind == "stacks":
        truth |= {(title, c, TOTAL): top for c, top in zip(categories, tops, strict=True)}
    value_axis, other = (ax.xaxis, ax.yaxis) if kind == "level bars" else (ax.yaxis, ax.xaxis)
    which = value_axis.axis_name
    if "log" in scale:
        getattr(ax, f"set_{which}scale")("log", base=2 if scale == "log2" else 10)
    elif scale == "raised":
        ax.set(**{f"{which}lim": (0.5 * size, 1.15 * size)})
    if style["ticks"] == "k" and size > 1000 and scale != "log2":
        value_axis.set_major_formatter(EngFormatter(sep=""))
    elif style["ticks"] == "%" and size == 40 and "log" not in scale:
        value_axis.set_major_formatter(PercentFormatter())
    elif style["ticks"] == "," and size >= 900:
        value_axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.0f}"))
    if categories[0] == "32":
        ax.set_xscale("log", base=2)
        ax.set_xticks(xs, categories)
    elif categories[0] != "10":
        turn = style["turn"] if which == "y" else 0
        flush = {"ha": "right"} if turn == 45 else {}
        other.set_ticks(xs, categories, rotation=turn, **flush)
    value_axis.set_label_text("Time (ms)")
    other.set_label_text("Input")
    ax.set_title(title)
    return truth


def _series(ax, xs, ys, tops, index, count, name, style):
    kind, by = style["kind"], style["by"]
    colour = f"C{index}" if by != "pattern" else "0.6"
    common = {"label": name, "color": colour, "alpha": style["alpha"]}
    errors = [abs(y) * 0.08 for y in ys] if style["errors"] else None
    if kind == "points":
        ax.scatter(xs, ys, marker="o^sxD"[index if by != "colour" else 0], **common)
    elif kind == "lines":
        marker = "o^s*"[index] if style["marked"] else None
        dash = ["-", "--", ":", "-."][index if by != "colour" else 0]
        if errors:
            ax.errorbar(xs, ys, errors, marker=marker, ls=dash, capsize=3, **common)
        else:
            ax.plot(xs, ys, marker=marker, ls=dash, **common)
    else:
        common |= {"edgecolor": style["edge"]} if by == "colour" else {"edgecolor": "black"}
        common["hatch"] = ["//", "\\\\", "xx", ".."][index] if by != "colour" else None
        width = 0.8 / count
        at = [x + (index - (count - 1) / 2) * width for x in xs]
        if kind == "stacks":
            bars = ax.bar(xs, ys, 0.6, bottom=tops, **common)
        elif kind == "bars":
            bars = ax.bar(at, ys, width, yerr=errors, capsize=2, **common)
        else:
            bars = ax.barh(at, ys, width, xerr=errors, capsize=2, **common)
        if style["labels"]:
            ax.bar_label(
                bars, fmt="%.3g", fontsize=6, label_type="center" if kind == "stacks" else "edge"
            )


def _legend(figure, axes, place, count):
    if place == "figure":
        handles = axes[0].get_legend_handles_labels()
        figure.legend(*handles, loc="outside upper center", ncols=count)
    elif place == "above":
        axes[0].legend(loc="lower center", bbox_to_anchor=(0.5, 1.14), ncols=2)
    elif place == "right":
        axes[-1].legend(loc="center left", bbox_to_anchor=(1.02, 0.5))
    else:
        for ax in axes[:1] if place == "first" else axes:
            ax.legend(loc="best" if place == "first" else place)


def misread(figure: Plotted, plots: Plots) -> list[str]:
    """The values with a wrong name, or further off than 1% of the range or than they admit."""
    wrong = []
    for value in (value for value in plots.values if value.number is not None):
        key = (value.row[0], value.row[1].removesuffix(".0"), value.column[-1])
        if key not in figure.truth:
            wrong.append(f"{key} is not in the plot")
            continue
        true, allowed = figure.truth[key]
        error = abs(value.number - true)
        if error > 1.06 * value.rounding or (error > allowed and not value.printed):
            wrong.append(f"{key} is {true:.5g}, not {value.number} ± {value.rounding}")
    return wrong
