"""Where a text holds secrets. In a list of arguments, a NUL stands before each."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from urllib.parse import quote

from citeark.redaction import names

Span = tuple[int, int]

_SIGNS = re.compile("|".join([*names.TELLING, r"://|@tcp\(|bearer|[ \0]-[uabp]|--(?:proxy-)?user"]))
"""Most texts have none of these, and need no closer look."""

_NAME = re.compile(
    r"(?<![\w.<-])(?<!&lt;)"
    rf"(?=[\w.-]*?(?i:{'|'.join(names.TELLING)}))"
    r"(?P<name>[\w.-]+)(?:(?P<closed>\\?[\"'])?"
    r"(?:(?P<equals>=(?!=)| = (?=[\"']))|(?P<colon>:(?!:|//)[ \t]*))"
    r"|(?:[ \t]+|\0|[\"'], (?=[\"']))(?!-))"
)
_QUOTED = re.compile(r"(\\?[\"'])(.*?)(?:\1|$)", re.MULTILINE)
_BARE = re.compile(r"(?:(?![,;&/][\w.-]{1,40}[=:][^=\s]|\\[\"'])(?:\\ |[^\s\0\"'`]|[\"'](?=\w)))*")
_IN_A_QUERY = re.compile(r"[^\s\0\"'`&#]*")
_ARGUMENT = {mark: re.compile(rf"[^{mark}\n]*") for mark in "\0\"'"}
_CLOSING = ",;.:)]}"
_SCHEME = re.compile(r"(?i:bearer|basic|token|digest|negotiate|apikey|bot) +")
_MORE_COOKIES = re.compile(r"(?:; ?[\w.-]+=[^\s\0\"';]*)*")
_PROSE = {"to", "or", "and", "is", "was", "the", "for", "must", "option", "flag", "argument"}

LOGIN = re.compile(
    r"://(?P<user>[^\s\0/@:\"'\[<]{0,200})"
    r"(?::(?!\d+[/?#,])(?P<secret>[^\s\0\"']{0,300}?))?"
    r"@(?P<host>[\w.-]*)(?![^\s\0/@\"',]{0,100}@)"
)
_VALUE = r"[\"']?(?P<secret>[^\s\0\"']+)"
_BY_PLACE = [
    re.compile(pattern)
    for pattern in (
        r"://[\w.-]*:(?!\d+…)(?P<secret>[^\s\0/@\"'…]{1,300})…",  # A login that is cut short.
        r"(?<![\w.-])[\w.-]+:(?P<secret>[^\s\0\"']{1,300})@tcp\(",
        r"(?i:\bbearer) +(?![a-z]{1,14}(?![\w-]))(?P<secret>[\w.~+/=-]{6,})",
        r"[ \0](?:-[uU][ \0]?|-a[ \0]|--(?:proxy-)?user[ \0=]|--auth[ \0=])[\"']?"
        r"(?!(?:\d+|localhost|[\w-]+\.[\w.-]+):\d+(?!\w)|[A-Za-z]:[\\/])(?:\w[\w.@+\\-]*)?:(?!//)"
        r"(?P<secret>[^\s\0\"']+)",
        rf"\b(?:mysql|mariadb)[\w-]{{0,12}}[ \0][^|;&\n]{{0,300}}?(?<=[ \0])-p{_VALUE}",
        rf"\b(?:redis|valkey)-\w+[ \0][^|;&\n]{{0,300}}?(?<=[ \0])-a[ \0]{_VALUE}",
        rf"\b(?:mongo\w{{0,8}}|docker[ \0]login)[ \0][^|;&\n]{{0,300}}?(?<=[ \0])-p[ \0]{_VALUE}",
        rf"\bsshpass[ \0]-p[ \0]?{_VALUE}",
        rf"\bcurl[ \0][^|&\n]{{0,300}}?(?<=[ \0])-b[ \0][\"']?(?P<secret>[\w.-]+=[^\0\"'\s;]*"
        rf"{_MORE_COOKIES.pattern})",
        r"(?:hooks\.slack\.com/services|discord\.com/api/webhooks)/(?P<secret>[\w/-]+)",
    )
]
_IN_PROSE = re.compile(
    r"(?i:(?<![\w-])(?:key|token|password|secret)(?: is)?) ([\w-]{12,})(?![\w=-])"
)
_SHAPES = re.compile(
    r"(?<![A-Za-z\d])(?:(?:gh[pousr]_|[sr]k_(?:live|test)_)[A-Za-z\d]{16,}"
    r"|(?:github_pat_|glpat-|xox[abeprs]-|pypi-Ag|ya29\.|AIza)[\w-]{16,}"
    r"|(?:hf|npm|gsk)_[A-Za-z\d]{30,}|sk-(?=[\w-]{0,60}[A-Z]|[\w-]{0,20}[a-z\d]{16})[\w-]{16,}"
    r"|A[KS]IA[A-Z\d]{16,}|(?<![_-])eyJ[\w-]{8,}\.[\w-]{8,}\.?[\w-]*)"
    r"|-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:[A-Za-z\d+/=\s\\]+-----END [A-Z ]+-----|\S*"
    r"(?:\s+[A-Za-z\d+/=]{16,})*)"
)
_SHORTEST_PART = 8


def spans_in(text: str, known: Iterable[str] = ()) -> list[Span]:
    """In order and apart. `known` are secrets that may stand anywhere."""
    found = [match.span() for match in _SHAPES.finditer(text)]
    found += [span for secret in known for span in _places_of(secret, text)]
    if _SIGNS.search(text.lower()):
        found += [*_named(text), *_placed(text)]
    joined: list[Span] = []
    for start, end in sorted(found):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(joined[-1][1], end)
        else:
            joined.append((start, end))
    return joined


def _placed(text: str) -> Iterator[Span]:
    for login in LOGIN.finditer(text):
        if login["secret"] and not names.stands_for_one(login["secret"]):
            yield login.span("secret")
        if _is_token(login):
            yield login.span("user")
    for match in _IN_PROSE.finditer(text):
        if not names.is_ordinary(match[1]):
            yield match.span(1)
    for pattern in _BY_PLACE:
        for match in pattern.finditer(text):
            if not names.stands_for_one(match["secret"]):
                yield match.span("secret")


def _is_token(login: re.Match[str]) -> bool:
    """Web services take a token in the place of the user, with no password or a fixed one."""
    user = login["user"]
    scheme = login.string[max(login.start() - 5, 0) : login.start()].lower()
    if user == "git" or names.stands_for_one(user):
        return False
    if scheme.endswith(("http", "https")) and login["secret"] in (None, "", "x-oauth-basic"):
        return True
    return not names.is_ordinary(user) and (len(user) > 15 or not scheme.endswith("ssh"))


def _named(text: str) -> Iterator[Span]:
    offset = 0
    while match := _NAME.search(text, offset):
        name, offset = match["name"], match.end()
        is_option = name.startswith("-")
        is_spaced = not (match["equals"] or match["colon"])
        if (is_spaced and not is_option) or not names.may_be_secret(name):
            continue
        before = text[match.start() - 1 : match.start()]
        is_header = bool(match["colon"]) and _is_header(name, before, bool(match["closed"]))
        form: names.Form = "option" if is_option and not match["colon"] else "parameter"
        if is_header or before in ("?", "&") or name.isupper():
            form = "variable"
        if match["colon"] and not is_header:
            form = "label"
        start, offset = _value_after(match, before, is_header)
        value = text[start:offset]
        if names.is_secret(name, value, form) and not (is_spaced and value in _PROSE):
            yield start, offset


def _is_header(name: str, before: str, is_json: bool) -> bool:
    """A key in JSON counts as one, if it can mean nothing but a secret."""
    if name.lower().startswith(("x-", "cookie", "set-cookie", "authorization")):
        return True
    is_fit = (
        names.is_certain(name) if is_json else name[0].isupper() or "-" in name[1:-1].strip("-")
    )
    return before in _ARGUMENT and is_fit


def _value_after(name: re.Match[str], before: str, is_header: bool) -> Span:
    text, offset = name.string, name.end()
    if name["colon"] and (scheme := _SCHEME.match(text, offset)):
        offset = scheme.end()
    if text[offset - 1] == "\0":
        return _span(_ARGUMENT["\0"], text, offset)
    if quoted := _QUOTED.match(text, offset):
        if quoted[1] == before and not name["closed"] and text[offset - 1] != " ":
            return offset, offset  # The quote that it stands in ends here.
        return quoted.span(2)
    is_whole = is_header or (name["equals"] and name["name"].startswith("-"))
    if before in _ARGUMENT and is_whole and not name["closed"]:
        return _span(_ARGUMENT[before], text, offset)
    end = _span(_IN_A_QUERY if before in ("?", "&") else _BARE, text, offset)[1]
    end = offset + len(text[offset:end].rstrip(_CLOSING))
    return offset, _span(_MORE_COOKIES, text, end)[1] if "cookie" in name["name"].lower() else end


def _span(pattern: re.Pattern[str], text: str, offset: int) -> Span:
    return found.span() if (found := pattern.match(text, offset)) else (offset, offset)


def _places_of(secret: str, text: str) -> Iterator[Span]:
    """Also of a line of it, and of its start or its end, since a message may be cut short."""
    if len(secret) < _SHORTEST_PART:
        word = rf"(?<![^\W_]){re.escape(secret)}(?![^\W_])"
        yield from (found.span() for found in re.finditer(word, text))
        return
    lines = (line.strip() for line in secret.splitlines())
    for form in {secret, quote(secret, safe="", errors="replace"), *lines}:
        if len(form) >= _SHORTEST_PART and form[:_SHORTEST_PART] in text:
            yield from _starts_of(form, text)
        if len(form) >= _SHORTEST_PART and form[-_SHORTEST_PART:] in text:
            backwards = _starts_of(form[::-1], text[::-1])
            yield from ((len(text) - end, len(text) - start) for start, end in backwards)


def _starts_of(secret: str, text: str) -> Iterator[Span]:
    end = 0
    while (start := text.find(secret[:_SHORTEST_PART], end)) >= 0:
        pairs = zip(secret, text[start : start + len(secret)], strict=False)
        part = "".join(item for item, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        end = start + len(part)
        is_cut = not (text[end : end + 1].isalnum() or names.is_ordinary(part[:12]))
        if part == secret or is_cut or len(part) > 15 or text.startswith(("…", "..", "**"), end):
            yield start, end
