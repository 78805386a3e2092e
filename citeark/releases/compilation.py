"""Builds releases side by side. Each appears in the cache by one rename, whole or not at all."""

import logging
import re
import shutil
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from citeark.releases import cache, toolchain
from citeark.releases.archive import checked_archive, unpack
from citeark.releases.cache import Build, builds_of, folder_of, releases_folder
from citeark.releases.jobs import Job, default_jobs, run_jobs
from citeark.releases.pinned import BuildError, CudaRelease
from citeark.releases.toolchain import PROBE, Toolchain, compile_command, link_command

_log = logging.getLogger("citeark")


def build(
    releases: Sequence[CudaRelease],
    done: Callable[[Build, bool], None],
    *,
    archives: Sequence[Path] = (),
    arch: str | None = None,
    jobs: int | None = None,
    force: bool = False,
) -> None:
    """`done` hears of each build, and whether it is new. One that fails does not stop the rest."""
    torch = toolchain.find_torch()
    target = toolchain.choose_target(torch, arch)

    def lacks(release: CudaRelease) -> bool:
        found = None if force else builds_of(release, torch.runtime).get(target)
        if found:
            done(found, False)
        return not found

    wanted = [release for release in dict.fromkeys(releases) if lacks(release)]
    if not wanted:
        return
    tools = toolchain.find_toolchain(torch, target)
    sources = {release: checked_archive(release, archives) for release in wanted}
    try:
        with _scratch() as scratch:
            works = [
                _Work(release, tools, scratch / release.name, sources[release])
                for release in filter(lacks, wanted)
            ]
            _complete(works, jobs or default_jobs(), done)
    except OSError as error:
        raise cache.cannot_build(error) from None


@contextmanager
def _scratch() -> Iterator[Path]:
    """For one build at a time: two would overrun the memory that each has counted on."""
    folder = releases_folder()
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / ".lock")
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        _log.info("Waiting for another build in this cache")
        held = lock.acquire()
    with held:
        for abandoned in folder.glob(".building-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        with TemporaryDirectory(prefix=".building-", dir=folder, ignore_cleanup_errors=True) as top:
            yield Path(top)


class _Work:
    def __init__(self, release: CudaRelease, tools: Toolchain, top: Path, archive: bytes) -> None:
        self.release, self._tools, self._top = release, tools, top
        self._home = folder_of(release, tools.torch.runtime, tools.target)
        self.log = self._home.with_name(f"{self._home.name}.log")
        self.log.write_bytes(b"")
        unpack(archive, top)
        self.compilations = [
            Job(Path(source).name, compile_command(release, tools, source), top, self.log)
            for source in release.sources
        ]

    def finish(self) -> Build:
        release, tools, top = self.release, self._tools, self._top
        linking = Job("linking", link_command(release, tools, top), top, self.log)
        loading = Job("loading", [*PROBE, f"./{cache.EXTENSION}"], top, self.log)
        for job, status in list(run_jobs([linking, loading], 1)):
            if status:
                raise self.failure(job, status)
        staged = top.with_suffix(".staged")
        staged.mkdir()
        (top / cache.EXTENSION).rename(staged / cache.EXTENSION)
        (top / release.interface).rename(staged / cache.INTERFACE)
        (top / "LICENSE").rename(staged / "LICENSE")
        cache.write_manifest(staged, release, tools.torch.runtime, tools.nvcc_version)
        if self._home.exists():
            self._home.rename(top.with_suffix(".replaced"))
        staged.rename(self._home)
        return Build(release, tools.target, tools.nvcc_version, self._home)

    def failure(self, job: Job, status: int) -> BuildError:
        said = self.log.read_text(errors="replace").rpartition("\n$ ")[2].partition("\n")[2]
        lines = [f"{self.release.title} failed at {job.name}; the log is {self.log}"]
        if first := re.search(r"^.*(error|Error|fatal)\b.*$", said, re.MULTILINE):
            lines.append(first[0].strip()[:300])
        if status in (-9, 137) or "Killed" in said:
            lines.append("It was killed, perhaps for lack of memory; try fewer --jobs.")
        return BuildError("\n  ".join(lines))


def _complete(works: Sequence[_Work], at_once: int, done: Callable[[Build, bool], None]) -> None:
    jobs = [job for work in works for job in work.compilations]
    by_log, left = {work.log: work for work in works}, Counter(job.log for job in jobs)
    errors = []
    if jobs:
        _log.info(f"Compiling {len(jobs)} files, {min(at_once, len(jobs))} at a time")
    with closing(run_jobs(jobs, at_once)) as ended:
        for count, (job, status) in enumerate(ended, 1):
            work = by_log[job.log]
            left[job.log] -= 1
            try:
                if status:
                    raise work.failure(job, status)
                _log.info(f"[{count}/{len(jobs)}] {work.release.name}: {job.name}")
                if not left[job.log]:
                    done(work.finish(), True)
            except BuildError as error:
                errors.append(str(error))
    if errors:
        raise BuildError("\n".join(errors))
