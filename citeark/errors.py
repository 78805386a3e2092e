"""The errors that citeark raises on purpose."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from citeark.redaction.placeholders import without_secrets


class CitearkError(Exception):
    """A failure that the user can act on. The command line prints it and exits with 2."""

    def __str__(self) -> str:
        return without_secrets(super().__str__())


class InputError(CitearkError):
    """A finding, an evidence file or an argument is wrong. The message names place and fix."""


class MeasurementError(CitearkError):
    """A run could not start or could not go on."""


@contextmanager
def errors_of(display_name: object) -> Iterator[None]:
    """Puts a file's name in front of each error about it, so that its readers need not know it."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{display_name}: {error}") from None


def suggest(wrong: str, valid: Iterable[str]) -> str:
    """The nearest valid name, or else the valid names, as the end of an error message."""
    names = sorted(set(valid))
    by_lower = {name.lower(): name for name in names}
    if nearest := get_close_matches(wrong.lower(), by_lower, n=1):
        return f"did you mean '{by_lower[nearest[0]]}'?"
    more = ", …" if len(names) > 24 else ""
    return f"use one of: {', '.join(names[:24])}{more}"
