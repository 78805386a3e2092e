"""Whether a value is a secret, by the name of its option, header, parameter or variable."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

Form = Literal["option", "variable", "parameter", "label"]
"""--name value, NAME=value in an environment or a header, name=value, and name: value in prose."""

TELLING = ("pass", "pw", "secret", "token", "key", "auth", "cred", "cookie", "sig", "sess", "pat")
"""Every name of a secret holds one of these."""

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_CERTAIN = re.compile(
    r"(?:password|passwd|passphrase|secret|credentials?|cookie|authorization"
    r"|(?:api|access|secret|private|account|licen[cs]e|auth|app|client|master|admin|encryption"
    r"|signing|subscription) ?key(?: id| base)?|(?:api|access|auth|refresh|session) ?token)$"
)
_DOUBTFUL = {"key", "auth", "pass", "pw", "pwd", "sig", "signature", "session", "sessionid", "pat"}
_OTHER_SENSES = re.compile(
    r"\b(?:eos|bos|eot|pad|unk|sep|cls|mask|stop|max|min|per|first|next|last|num|n|start|end"
    r"|special|image|multi|single) (?:\w+ )?token$"
    r"|\b(?:sort|cache|primary|foreign|partition|shard|hash|join|group|index|row|column|public"
    r"|input|output|text|label|data|metric) key$"
    r"|\b(?:forward|backward|render|llvm|opt|compiler|multi|single|two|high|low) pass$"
    r"|^(?:no|ask|use|with|without|skip|show|has|is|enable|disable) "
)
_STANDS_FOR_ONE = re.compile(
    r"\$[{(].*|\$[A-Z_][A-Z\d_]*|\$[a-z_]+|%\w+%?|\{+[\w .-]*\}*|(?:<|&lt;)[\w-]*(?:[>:…&].*)?"
    r"|[\W_]*|(?i:true|false|yes|no|on|off|none|null|auto|default)",
    re.DOTALL,
)
_CODE = re.compile(r"[A-Za-z_.]*[(\[{]")
"""As in token=os.environ[…]."""
_QUANTITY = re.compile(r"(?:\d{1,5}|\d+(?:\.\d+)+)(?:[kKMG]i?B?|[mµun]?s|%)?")
_PATH = re.compile(r"(?:~|\.{0,2})(?:/[\w.-]{1,19})+/?|[\w./-]+\.[a-z]{2,4}")
_KEY = re.compile(r"[\w+/=%.-]{8,}")
_PART = re.compile(r"(?:[A-Z]?[a-z]{1,15})?(?:[A-Z][a-z]{2,15})*\d{0,5}|[A-Z]{1,3}\d{0,5}")
_WORDS = re.compile(r"[a-z]{1,15}(?:[-_+][a-z]{1,15}){0,2}")
_OF_A_VERSION = re.compile(r"commit|sha|rev|hash|digest|version|id$|devices", re.IGNORECASE)
_LETTERS_AND_DIGITS = re.compile(r"[A-Za-z\d]{16,}")
_OF_THE_SYSTEM = re.compile(r"LANG\w*|LC_\w+|\w*TERM\w*|TZ|USER\w*|LOGNAME|HOSTNAME|_")


@lru_cache(maxsize=4096)
def _kind_of(name: str) -> Literal["certain", "token", "doubtful"] | None:
    words = " ".join(_WORD.findall(name[-100:])).lower()
    last = words.rpartition(" ")[2]
    if _OTHER_SENSES.search(words) or name == "PWD":
        return None
    if _CERTAIN.search(words):
        return "certain"
    if last == "token":
        return "token" if words == last else "certain"
    if last in _DOUBTFUL:
        # In a variable's name, these words have no other use.
        return "certain" if name.isupper() and (words != last or last == "key") else "doubtful"
    return None


def may_be_secret(name: str) -> bool:
    return _kind_of(name) is not None


def is_certain(name: str) -> bool:
    return _kind_of(name) in ("certain", "token")


def stands_for_one(value: str) -> bool:
    """As a variable, a template's field or a placeholder does."""
    return bool(_STANDS_FOR_ONE.fullmatch(value))


def is_ordinary(value: str) -> bool:
    """Made of words and small numbers, as user_id, ed25519 and std::string are."""
    parts = re.split(r"[-_.:+/<>, ]", value)
    return len(value) < 64 and all(map(_PART.fullmatch, parts))


def is_secret(name: str, value: str, form: Form) -> bool:
    kind = _kind_of(name)
    if kind is None or stands_for_one(value):
        return False
    if form in ("parameter", "label") and (_CODE.match(value) or value.rpartition(".")[2] == name):
        return False
    is_password = "pass" in name.lower() or "pw" in name.lower()
    if _QUANTITY.fullmatch(value):
        return is_password and kind == "certain" and value.isdecimal() and len(value) > 3
    if form == "label" and kind == "doubtful":
        return False
    if form == "label":
        return len(value) > 5 and not (_WORDS.fullmatch(value.lower()) or _PATH.fullmatch(value))
    if kind == "token" and form == "parameter":  # A lexer has tokens too.
        return not (value.isalpha() and value.islower() and len(value) < 11)
    if kind != "doubtful":
        return True
    if _PATH.fullmatch(value):
        return False
    if is_password and form == "option":
        return len(value) > 5 and not _WORDS.fullmatch(value)
    return bool(_KEY.fullmatch(value)) and (len(value) > 31 or not is_ordinary(value))


def is_secret_variable(name: str, value: str) -> bool:
    """One that is set for a run may also hold a key under any name."""
    is_random = any(
        not (run.isalpha() or run.isdecimal() or is_ordinary(run))
        for run in _LETTERS_AND_DIGITS.findall(value)
    )
    is_key = is_random and not (_OF_A_VERSION.search(name) or re.search(r"[\s/.,:]", value))
    return is_key or is_secret(name, value, "variable")


def secrets_in(environment: Mapping[str, str]) -> tuple[str, ...]:
    """Those that no other text has by chance: a password may well be "postgres"."""
    return tuple(
        value
        for name, value in environment.items()
        if is_secret(name, value, "variable") and is_distinct(value)
    )


def values_in(environment: Mapping[str, str]) -> tuple[str, ...]:
    """Those that a program's message must not repeat. Any variable may hold a secret."""
    return tuple(
        value
        for name, value in environment.items()
        if (len(value) > 3 and is_secret(name, value, "variable"))
        or (is_distinct(value) and not _OF_THE_SYSTEM.fullmatch(name))
    )


def is_distinct(value: str) -> bool:
    """No word, number or path, which a text may hold for other reasons."""
    is_path = value.startswith("/") and ("." in value or len(value.split("/")[1]) < 12)
    return len(value) > 7 and not (
        is_path or re.fullmatch(r"[A-Z]?[a-z]{1,14}|\d+(?:[.,]\d+)+", value)
    )
