"""Where a source makes a claim. A place with a `file` ties the claim to that file's text."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import BeforeValidator, Field

from citeark.model.base import Record, Text, Whole


class Place(Record):
    file: Text | None = Field(
        None, description="From the finding's folder. It must hold the claim's words."
    )
    part_of: Text | None = Field(None, description="The LaTeX main file that inputs `file`.")
    page: Whole | None = Field(None, ge=1, description="Of a PDF, counted from its first.")
    section: Text | None = None
    line: Whole | None = Field(None, ge=1, description="Where the words stood; they may move.")
    phrase: Text | None = Field(None, description="The words here, if they are not `says`.")
    sentence: Text | None = None

    def __str__(self) -> str:
        line = f"{self.file}:{self.line}" if self.file else f"line {self.line}"
        parts = (self.section, self.page and f"page {self.page}", line if self.line else self.file)
        return ", ".join(str(part) for part in parts if part)


def in_words(places: Iterable[Place]) -> str:
    return "; ".join(dict.fromkeys(filter(None, map(str, places))))


def _in_full(value: object) -> object:
    listed = value if isinstance(value, list | tuple) else [value]
    return [{"file": item} if isinstance(item, str) else item for item in listed]


Places = Annotated[
    list[Place], BeforeValidator(_in_full, json_schema_input_type=str | Place | list[str | Place])
]
