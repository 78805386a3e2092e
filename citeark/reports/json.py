"""The verdicts as JSON, an entry to a line, without holding the whole text at once."""

from typing import TextIO

from citeark.model.verdicts import Verdicts

_LONG = ("conclusions", "claims")


def write_json(verdicts: Verdicts, stream: TextIO) -> None:
    stream.write(f'{{"citeark":{verdicts.citeark},')
    for key in _LONG:
        stream.write(f'"{key}":[')
        for at, entry in enumerate(getattr(verdicts, key)):
            stream.write(f"{',' if at else ''}\n{entry.model_dump_json()}")
        stream.write("\n],")
    rest = verdicts.model_dump_json(exclude={"citeark", *_LONG})
    stream.write(f"{rest.removeprefix('{')}\n")
