"""What LaTeX's own commands print. To teach the reader another, add it here."""

import re
from functools import lru_cache

from pylatexenc.latex2text import LatexNodes2Text, get_default_latex_context_db

from citeark.documents.document import PassageKind

_KNOWN = get_default_latex_context_db()


def _table(rows: dict[str, str]) -> dict[str, str]:
    return {name: printed for names, printed in rows.items() for name in names.split()}


PRINTS = _table(
    {
        "cite citep citet citealp citeauthor citeyear parencite textcite autocite": "[cite]#1-",
        "eqref pageref nameref subref": "[ref]#1-",
        "index vspace hspace bibliographystyle bibliography addbibresource "
        "documentclass pagestyle thispagestyle color cellcolor rowcolor hypersetup "
        "author affiliation institute email date thanks keywords ccsdesc icmlauthor nocite "
        "todo sout st deleted phantom hphantom vphantom bibitem Description "
        "usetikzlibrary lstset captionsetup lstinputlisting sisetup noalign "
        "arrayrulecolor columncolor": "#1-",
        "setlength addtolength setcounter addtocounter newtheorem icmlaffiliation "
        "rule fontsize": "#2-",
        "definecolor rowcolors newenvironment renewenvironment": "#3-",
        "textcolor colorbox scalebox raisebox rotatebox parbox adjustbox": "#2",
        "multicolumn multirow resizebox": "#3",
        "texorpdfstring replaced": "#1#2-",
        "frac tfrac dfrac nicefrac sfrac": "#1/#2",
        "SI qty": "#1 #2",
        "SIrange qtyrange": "#1–#2 #3",
        "numrange": "#1–#2",
        "textsuperscript tnote": "^#1",
        "textsubscript": "_#1",
        "diagbox backslashbox": "#1#2-",
        "textbf textit emph texttt textsc textrm textsf underline mathbf mathrm mathit mathsf "
        "mathtt mathcal boldsymbol bm text mbox hbox ensuremath num si unit hl added "
        "makecell thead shortstack tablenum textnormal uline makebox": "#1",
        "xspace noindent centering maketitle relax protect small footnotesize scriptsize large "
        "Large normalsize bf it em tt sc rm bfseries itshape toprule midrule bottomrule hline "
        "left right big Big displaystyle newpage clearpage smallskip medskip bigskip "
        "scriptstyle textstyle nobreakdash nobreak allowbreak sffamily ttfamily rmfamily "
        "tiny boldmath selectfont arraybackslash raggedright raggedleft strut "
        "morecmidrules balance printbibliography tableofcontents footnotemark ! - / @ ( )": "",
        ", ; : quad qquad newline linebreak hfill thinspace": " ",
        "times texttimes": "×",
        "sim textasciitilde texttildelow thicksim": "∼",
        "approx simeq": "≈",
        "le leq leqslant lesssim": "≤",
        "ge geq geqslant gtrsim": "≥",
        "textless": "<",
        "textgreater": ">",
        "percent %": "%",
        "mu micro textmu upmu": "µ",
        "per": "/",
        "second": "s",
        "minute": "min",
        "hour": "h",
        "byte": "B",
        "bit": "bit",
        "watt": "W",
        "joule": "J",
        "hertz": "Hz",
        "nano": "n",
        "milli": "m",
        "kilo": "k",
        "mega": "M",
        "giga": "G",
        "tera": "T",
        "peta": "P",
        "kibi": "Ki",
        "mebi": "Mi",
        "gibi": "Gi",
        **{name: name for name in ("LaTeX", "TeX", "s", "ms", "ns", "kB", "MB", "GB", "TB")},
        "us": "µs",
    }
)
"""#2 stands for the second argument. With a dash after it, it is taken but not printed."""

HEADINGS = {"chapter": 0, "section": 1, "subsection": 2, "subsubsection": 3}
ASIDES = frozenset({"footnote", "footnotetext", "marginpar"})
CAPTIONS = frozenset({"caption", "captionof", "subcaption", "subfloat", "subfigure"})
TITLES = frozenset({"title", "icmltitle", "mlsystitle"})
BOLD = frozenset({"textbf", "mathbf", "boldsymbol", "bm", "bf", "bfseries", "boldmath"})
ACCENTS = frozenset("'`^\"~=.cvuH")

ENVIRONMENTS: dict[str, tuple[PassageKind, int]] = {
    **dict.fromkeys(("tabular", "longtable", "tabu", "array", "deluxetable"), ("table", 1)),
    **dict.fromkeys(("supertabular", "xtabular", "tblr", "NiceTabular"), ("table", 1)),
    **dict.fromkeys(("tabularx", "tabulary", "xltabular"), ("table", 2)),
    **dict.fromkeys(("algorithmic", "tikzpicture", "equation", "align", "gather"), ("code", 0)),
    **dict.fromkeys(("eqnarray", "multline", "displaymath", "picture", "axis"), ("code", 0)),
    **dict.fromkeys(("minipage", "subfigure", "subtable", "adjustbox"), ("prose", 1)),
    **dict.fromkeys(("wrapfigure", "wraptable"), ("prose", 2)),
    "thebibliography": ("bibliography", 1),
}
"""The role of the text in each, and how many arguments it takes."""


def is_tabular(environment: str) -> bool:
    role, _ = ENVIRONMENTS.get(environment.rstrip("*"), ("prose", 0))
    return role == "table" and environment != "array"


@lru_cache(maxsize=4096)
def symbol(name: str) -> str | None:
    """What a command such as \\alpha prints, if it is known and takes no arguments."""
    printed = getattr(_KNOWN.get_macro_spec(name), "simplify_repl", None)
    return printed if isinstance(printed, str) and "%" not in printed else None


@lru_cache(maxsize=4096)
def accented(accent: str, letter: str) -> str:
    if not re.fullmatch(r"[A-Za-z]|\\[ij]", letter):
        return accent + letter
    return str(LatexNodes2Text().latex_to_text(f"\\{accent}{{{letter}}}"))
