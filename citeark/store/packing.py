"""Lays out a bundle's folder: each finding with the files that it names, and the evidence."""

import json
import logging
import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from citeark.errors import InputError
from citeark.model.base import Reading
from citeark.model.evidence.evidence import Environment, Evidence
from citeark.model.finding.finding import Finding
from citeark.redaction.text import environment_secrets, redacted
from citeark.store.bundle import MANIFEST, Manifest, digest_of_file
from citeark.store.decoding import decode
from citeark.store.evidence_file import parse_unredacted, write_evidence
from citeark.store.files import read_bytes, read_utf8
from citeark.store.finding_file import FINDING_SUFFIXES, read_finding
from citeark.store.locate import shipped
from citeark.store.redacted import finding_to_share

_log = logging.getLogger("citeark")
_NOTHING = Evidence(
    citeark=1, origin="measured", environment=Environment(device="none"), measurements=[]
).found_at("none.json")
"""For a finding with no evidence: with no --evidence, `verify` would take the shipped runs."""


class Packer:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._findings: dict[str, list[str]] = {}
        self._evidence: dict[object, str] = {}
        self._taken: dict[str, bytes] = {}
        """By name in lower case, since some file systems ignore case."""
        self._names: list[str] = []

    def add(self, finding: Finding, named: Iterable[Path], files: Sequence[Evidence]) -> None:
        """`named` are the files that its claims are tied to."""
        evidence = list(dict.fromkeys(map(self._add_evidence, files or [_NOTHING])))
        self._findings[self._add_finding(finding, named)] = evidence

    def finish(self, claims: Sequence[str], reading: Reading | None) -> None:
        files = {name: digest_of_file(self._folder / name) for name in sorted(self._names)}
        manifest = Manifest(
            citeark=1, claims=list(claims), reading=reading, findings=self._findings, files=files
        )
        (self._folder / MANIFEST).write_bytes(f"{manifest.model_dump_json(indent=1)}\n".encode())

    def _put(self, folder: str, files: dict[str, bytes]) -> str:
        """Under `folder`, or a numbered one if a name is taken. Returns the first file's name."""
        for at in range(1, len(self._taken) + 2):
            front = folder if at == 1 else f"{folder}/{at}"
            own = {f"{front}/{name}": data for name, data in files.items()}
            first = next(iter(own))
            fits = all(self._taken.get(name.lower(), data) == data for name, data in own.items())
            if fits and first.lower() not in self._taken:
                break
        for name, data in own.items():
            if name.lower() not in self._taken:
                (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
                (self._folder / name).write_bytes(data)
                self._taken[name.lower()] = data
                self._names.append(name)
        return first

    def _add_finding(self, finding: Finding, named: Iterable[Path]) -> str:
        folder = f"findings/{_safe(finding.paper)}" if finding.paper else "findings"
        path = _file_of(finding)
        if path is None:
            return self._put(folder, {f"{_safe(finding.id)}.yaml": _written_out(finding)})
        workload = [path.parent / finding.workload_file[0]] if finding.workload_file else []
        workload = list(filter(_is_free_of_secrets, workload))
        others = [one for one in dict.fromkeys([*workload, *named]) if _may_go(one, path)]
        # They keep their places relative to the finding, so that it needs no edit.
        paths = [Path(os.path.abspath(one)) for one in (path, *others)]  # noqa: PTH100
        root = os.path.commonpath([one.parent for one in paths])
        own, *names = (PurePosixPath(one.relative_to(root).as_posix()) for one in paths)
        suffix = "" if own.suffix.lower() in FINDING_SUFFIXES else ".yaml"
        names.insert(0, own.with_name(_safe(own.name) + suffix))
        data = _read_redacted(path)
        if finding.unredacted is not finding or data != read_bytes(path, str(path)):
            data = _written_out(finding)
        contents = [data, *map(_read_redacted, paths[1:])]
        return self._put(folder, dict(zip(map(str, names), contents, strict=True)))

    def _add_evidence(self, file: Evidence) -> str:
        key = file.address, file.digest or id(file)
        if key not in self._evidence:
            path = Path(file.address)
            # A device's folder tells its runs from those of another.
            parent = f"/{_safe(path.parent.name)}" if path.parts[:-2] == ("evidence",) else ""
            name = f"{_safe(path.name).removesuffix('.json')}.json"
            data = _own_bytes(file) or self._converted(file)
            self._evidence[key] = self._put(f"evidence{parent}", {name: data})
        return self._evidence[key]

    def _converted(self, file: Evidence) -> bytes:
        """Another tool's file may name hosts and users. What citeark read from it does not."""
        path = self._folder / "converted"
        write_evidence(file, path)
        data = path.read_bytes()
        path.unlink()
        return data


def _safe(name: str) -> str:
    return re.sub(r"[^\w.+-]+|^[.-]", "_", name, flags=re.ASCII)[:100]


def _written_out(finding: Finding) -> bytes:
    """As JSON, which is YAML too."""
    return json.dumps(finding_to_share(finding), indent=1, ensure_ascii=False).encode()


def _read_redacted(path: Path) -> bytes:
    """Byte for byte, if it holds no secret."""
    data = read_bytes(path, str(path))
    text = decode(data)
    return data if (new := redacted(text, environment_secrets())) == text else new.encode()


def _is_free_of_secrets(workload: Path) -> bool:
    """Code cannot be redacted: its evidence would be that of other code."""
    with suppress(InputError):
        if os.path.isfile(workload) and _read_redacted(workload) != read_bytes(workload, ""):  # noqa: PTH113
            _log.warning("the bundle lacks %s: it holds a secret or a home folder", workload)
            return False
    return True


def _file_of(finding: Finding) -> Path | None:
    digest = finding.unredacted.digest
    for path in (Path(finding.address), shipped("findings") / f"{finding.address}.yaml"):
        with suppress(InputError, OSError):
            if path.is_file() and read_finding(path, finding.address).digest == digest:
                return path
    return None


def _own_bytes(file: Evidence) -> bytes | None:
    """The file as it is, if it is in citeark's format and holds what was scored: no secret."""
    for path in (Path(file.address), shipped("evidence").parent / file.address):
        with suppress(InputError, OSError):
            if path.is_file():
                data = read_utf8(path, file.address)
                read = parse_unredacted(data, file.address)
                if all(getattr(read, key) == getattr(file, key) for key in Evidence.model_fields):
                    return data
    return None


def _may_go(path: Path, finding: Path) -> bool:
    """A stranger's finding must not get a private file into a zip that is sent back."""
    real = Path(os.path.realpath(path)) if "\0" not in str(path) else finding.parent
    roots = [root for root in (finding.parent.resolve(), Path.cwd()) if root != root.parent]
    within = [real.relative_to(root) for root in roots if real.is_relative_to(root)]
    in_sight = any(not any(part.startswith(".") for part in one.parts) for one in within)
    if in_sight and real.is_file() and ":" not in os.path.relpath(path, finding.parent):
        _log.info("the bundle includes %s, which %s names", os.path.normpath(path), finding)
        return True
    _log.warning("the bundle lacks %s: it is missing, hidden or outside this folder", path)
    return False
