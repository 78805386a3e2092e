"""The file beside the output that holds each finished block, so that a run can be resumed.

Each line is evidence in its own right. A line that a crash or a full disk cut short is dropped.
"""

import json
import os
from pathlib import Path

from citeark.errors import InputError, MeasurementError
from citeark.measure.lock import try_lock
from citeark.model.evidence.evidence import Evidence
from citeark.store.evidence_file import parse_evidence, to_document


class Checkpoint:
    def __init__(self, output: Path) -> None:
        self.path = output.with_name(f"{output.name}.partial")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._descriptor = os.open(self.path, os.O_RDWR | os.O_CREAT | os.O_APPEND, 0o666)
        except OSError as error:
            raise InputError(f"{output}: cannot be written: {error.strerror}") from None
        if not try_lock(self._descriptor):
            os.close(self._descriptor)
            raise InputError(f"{output}: another run is writing it; wait, or choose another name")

    @property
    def is_empty(self) -> bool:
        return os.fstat(self._descriptor).st_size == 0

    def read(self) -> list[Evidence]:
        whole, newline, _ = self.path.read_bytes().rpartition(b"\n")
        os.ftruncate(self._descriptor, len(whole) + len(newline))
        return [
            parse_evidence(line, f"{self.path}:{number}")
            for number, line in enumerate(whole.splitlines(), 1)
        ]

    def clear(self) -> None:
        os.ftruncate(self._descriptor, 0)

    def append(self, part: Evidence) -> None:
        data = memoryview(json.dumps(to_document(part)).encode() + b"\n")
        try:
            while data:
                data = data[os.write(self._descriptor, data) :]
            os.fsync(self._descriptor)
        except OSError as error:
            raise MeasurementError(f"{self.path}: cannot be written: {error.strerror}") from None

    def close(self, finished: bool) -> None:
        if finished or self.is_empty:
            self.path.unlink(missing_ok=True)
        os.close(self._descriptor)
