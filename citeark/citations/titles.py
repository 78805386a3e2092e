"""Titles and names: without markup to show them, and without their spelling to compare them."""

import html
import re
import unicodedata

from citeark.citations.records import Notice

# Only tags that publishers use, since a title may well compare two things with < and >.
_TAG = re.compile(
    r"</?(?:\w+:[\w-]+|[biup]|em|strong|su[bp]|scp?|tt|ovl|font|span|italic|bold|title|math|m[ino]"
    r"|mrow|msu[bp]|inline-formula|tex-math|tex|formula)(?:\s+[\w:-]+=(?:\"[^\"<]*\"|'[^'<]*'))*\s*/?>",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&(?:\w{1,32}|#\w{1,8});")
_MARK = re.compile(
    r"(?:^|[\[(])(retracted|withdrawn)(?: article| chapter| paper)?(?:[\])]| ?:| [-–—] )", re.I
)
_NOTICE_OF = {"retracted": "retraction", "withdrawn": "withdrawal", "removed": "removal"}


def tidy(text: str | None) -> str | None:
    """On one line, without tags or entities. None if nothing is left."""
    text = (text or "").encode(errors="replace").decode()
    for _ in range(2):  # Some publishers escape their markup, and some escape it twice.
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    text = _TAG.sub("", re.sub(r"<br ?/?>", " ", text))
    return unicodedata.normalize("NFC", " ".join(text.split())) or None


def words(text: str) -> list[str]:
    """In lower case, without accents or punctuation. A plus counts: X++ is not X."""
    letters = unicodedata.normalize("NFKD", text).casefold().replace("&", " and ")
    bare = "".join(sign for sign in letters if not unicodedata.combining(sign))
    return re.findall(r"[^\W_]+|\+", bare)


def normalised(title: str | None) -> str:
    """Without spaces too, since "Flash Attention" and "lowprecision" are common spellings."""
    return "".join(words(title or ""))


def marked_notices(
    title: str | None, status: str | None = None, date: str | None = None
) -> list[Notice]:
    """Many a retraction shows only in a word that the publisher has added to the title."""
    mark = _MARK.search(title or "")
    notice = _NOTICE_OF.get((mark[1] if mark else status or "").lower())
    return [Notice(type=notice, date=date)] if notice else []


def years_in(text: str | None) -> list[int]:
    """In a printed citation, where digits may also belong to an identifier or an address."""
    found = re.findall(r"(?<![\w/–-])(?<!\d\.)(1[5-9]\d\d|20\d\d)(?!\d|\.\d)", text or "")
    return [int(year) for year in found]


def year_in(date: str | None) -> int | None:
    found = re.search(r"(?<![0-9])[12][0-9]{3}", date or "")
    return int(found[0]) if found else None
