"""Undoes what typesetting does to text: words split across lines, and signs under other codes."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

UNREADABLE = "\ufffd"

# A font with no Unicode table gives its own codes. These are those of TeX's fonts and of Symbol.
_LIGATURES = dict(
    zip("\x0b\x0c\r\x0e\x0f\x1b\x1c\x1d\x1e\x1f", ["ff", "fi", "fl", "ffi", "ffl"] * 2, strict=True)
)
# And those of Libertine, the font of ACM's template.
_LIGATURES |= {"\x80": "fi", "\x81": "ffi", "\x82": "ff", "\x83": "fl", "\x84": "ffl"}
_LIGATURES |= {"\x89": "ft", "\x8a": "tt", "\x8b": "Qu", "\x8c": "Th"}
_BEFORE_NUMBER = {"\x18": "∼", "\x19": "≈", "\x14": "≤", "\x15": "≥", "\x06": "±", "\x00": "−"}
_SYMBOL = str.maketrans("\uf0b4\uf0b1\uf0a3\uf0b3\uf0bb\uf07e\uf06d\uf025\uf0b7", "×±≤≥≈∼µ%•")
# Where Quartz has rewritten a PDF, TeX's signs come out as arrows.
_SYMBOL |= str.maketrans("⇥⇠⇡", "×∼≈")
_LIGATURES |= {"↵": "ff", "✏": "ffl"}
_COMPARISON = r"(?= ?[a-z]*(?:er|ups?|ment|tion|less|more)\b(?<!per))"
_TIMES = re.compile(rf"(?<=\d)( ?)(?:\x02|Ã—|[´Â](?!\w)|£{_COMPARISON})")
_RANGE = re.compile(r"(?<=[\d×%])[\x15\x00{ś](?=\d)")
_DECIMAL = re.compile(r"(?<=\d):(?=\d+(?:[–-][\d:]+)? ?×)")
_MICRO = re.compile(r"(?:(?<=\d)|(?<=\d ))\x16(?=[sJW]\b)")
_SIGN = re.compile(r"[\x00\x06\x14\x15\x18\x19](?= ?\d)")
_LIGATURE = re.compile(
    r"(?<=[A-Za-z])[\x0b-\x0f\x1b-\x1f]|[\x0b-\x0f\x1b-\x1f](?=[a-z])|(?<=[A-Za-z])[↵✏](?=[a-z])"
    r"|(?<=[a-z])[\x80-\x84\x89\x8a](?![\x90-\x9f])|(?<![\x80-\xff])[\x80-\x84\x8b\x8c](?=[a-z])"
)
# Some fonts give a ligature the code of a sign or of another ligature. These stems tell which.
_SPELLINGS = r"""
    (?:gn|ec|pl|ss|od|nt|er)i.fi.(?:ca|e[drs]|c\b) ene.fi.t \b[Dd]e.fi.n on.fi.[gd] ro.fi.l
    \b.fi.(?:rst\b|nd|lter|gure) \b(?:in)?[Ee].ffi.cien ra.ffi.c\b \bo.ffl.oad ver.fl.ow
    \b[Dd]i.ff.eren \b[AEae].ff.ect \b[BbSs]u.ff.er
"""
_STEMS = [stem.split(".") for stem in _SPELLINGS.split()]
_WRONG = f'[!"#$%&{UNREADABLE}]'
_MAY_BE_MISSPELT = re.compile(f"f[fil]|{_WRONG}[a-z]")
_MISSPELT = re.compile("|".join(f"{a}(f?{_WRONG}|f[fil]){b}" for a, _, b in _STEMS))
_MAY_HAVE_CODES = re.compile("[^ -z]")
_UNKNOWN = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ue000-\uf8ff]")
_MATH_LETTER = re.compile(r"[\U0001d400-\U0001d7ff]")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")


def with_signs_restored(line: str) -> str:
    """A code that could be several signs stays marked as unreadable; it is never guessed."""
    if _MAY_HAVE_CODES.search(line):
        line = _decoded(line)
    return _MISSPELT.sub(_spelt, line) if _MAY_BE_MISSPELT.search(line) else line


def _decoded(line: str) -> str:
    line = _MATH_LETTER.sub(lambda found: unicodedata.normalize("NFKC", found[0]), line)
    line = _RANGE.sub("–", _TIMES.sub(r"\1×", line.translate(_SYMBOL)))
    line = _SIGN.sub(lambda found: _BEFORE_NUMBER[found[0]], _DECIMAL.sub(".", line))
    line = _MICRO.sub("µ", line)
    line = _LIGATURE.sub(lambda found: _LIGATURES[found[0]], line)
    return _UNKNOWN.sub(UNREADABLE, re.sub(r"^[\x88∙●]", "•", line))


def _spelt(found: re.Match[str]) -> str:
    assert found.lastindex
    (start, end), word = found.span(found.lastindex), found.string
    return word[found.start() : start] + _STEMS[found.lastindex - 1][1] + word[end : found.end()]


class Hyphens:
    """Tells "per-formance" from "memory-bound" by the words that the document uses elsewhere."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._seen: Counter[str] = Counter()
        was_split = False
        for line in lines:
            is_split = line.endswith("-")
            words = _WORD.findall(line.lower())
            self._seen.update(words[was_split : len(words) - is_split])
            was_split = is_split

    def before(self, line: str, following: str) -> str:
        """`line` as it runs on into `following`: with a space, or its hyphen, or neither."""
        if line.endswith("\xad"):
            return line[:-1]
        if not line.endswith(("-", "‐", "–", "—")) or line[-2:-1] in ("", " "):
            return f"{line} "
        head, tail = line[:-1].rpartition(" ")[2].lstrip("(“\"'"), _WORD.match(following)
        if line[-1] in "–—" or not head.isalpha() or not tail or not tail[0].islower():
            return line
        head, rest = head.lower(), tail[0]
        whole, hyphenated = self._seen[head + rest], self._seen[f"{head}-{rest}"]
        are_words = min(len(head), len(rest)) > 3 and self._seen[head] and self._seen[rest]
        is_compound = hyphenated > whole or (not whole and (are_words or "-" in rest))
        return line if is_compound else line[:-1]
