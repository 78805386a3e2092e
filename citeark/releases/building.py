"""Builds releases side by side. Each appears in the cache by one rename, whole or not at all."""

import fcntl
import logging
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from citeark.releases import cache, commands
from citeark.releases.cache import Build, builds_of, folder_of, releases_folder
from citeark.releases.jobs import Job, default_jobs, run_jobs
from citeark.releases.pinned import BuildError, CudaRelease
from citeark.releases.source import checked_archive, unpack
from citeark.releases.toolchain import PROBE, Toolchain, choose_target, find_toolchain, find_torch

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
    torch = find_torch()
    target = choose_target(torch, arch)

    def lacks(release: CudaRelease) -> bool:
        found = None if force else builds_of(release, torch.runtime).get(target)
        if found:
            done(found, False)
        return not found

    wanted = [release for release in dict.fromkeys(releases) if lacks(release)]
    if not wanted:
        return
    tools = find_toolchain(torch, target)
    sources = {release: checked_archive(release, archives) for release in wanted}
    try:
        with ExitStack() as stack:
            stack.enter_context(_turn())
            works = [
                _Work(release, tools, stack.enter_context(_scratch()), sources[release])
                for release in filter(lacks, wanted)
            ]
            _complete(works, jobs or default_jobs(), done)
    except OSError as error:
        raise cache.cannot_build(error) from None


@contextmanager
def _turn() -> Iterator[None]:
    """Two builds at once would overrun the memory that each has counted on."""
    releases_folder().mkdir(parents=True, exist_ok=True)
    with (releases_folder() / ".lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            _log.info("Waiting for another build in this cache")
            fcntl.flock(lock, fcntl.LOCK_EX)
        for abandoned in releases_folder().glob(".building-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        yield


@contextmanager
def _scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(
        prefix=".building-", dir=releases_folder(), ignore_cleanup_errors=True
    ) as name:
        yield Path(name)


class _Work:
    def __init__(
        self, release: CudaRelease, tools: Toolchain, scratch: Path, archive: bytes
    ) -> None:
        self.release, self._tools, self._scratch = release, tools, scratch
        self._top = scratch / "source"
        self._home = folder_of(release, tools.torch.runtime, tools.target)
        self.log = self._home.with_name(f"{self._home.name}.log")
        self.log.write_bytes(b"")
        unpack(archive, self._top)

    def compilations(self) -> list[Job]:
        return [
            self._job(Path(path).name, commands.compile_command(self.release, self._tools, path))
            for path in self.release.sources
        ]

    def _job(self, name: str, command: Sequence[str]) -> Job:
        return Job(name, command, self._top, self.log)

    def finish(self) -> Build:
        release, tools, top = self.release, self._tools, self._top
        listing = [tools.nm, "-P", *commands.objects_of(release)]
        symbols = subprocess.run(listing, cwd=top, capture_output=True, text=True).stdout
        (top / commands.LEFT_OUT).write_text(
            commands.left_out_source(release, symbols.splitlines())
        )
        last = [
            self._job("linking", commands.link_command(release, tools)),
            self._job("loading", [*PROBE, f"./{cache.EXTENSION}"]),
        ]
        for job, status in list(run_jobs(last, 1)):
            if status:
                raise self.failure(job, status)
        return self._publish()

    def _publish(self) -> Build:
        staged, tools = self._scratch / "staged", self._tools
        staged.mkdir()
        (self._top / cache.EXTENSION).rename(staged / cache.EXTENSION)
        (self._top / self.release.interface).rename(staged / cache.INTERFACE)
        (self._top / "LICENSE").rename(staged / "LICENSE")
        cache.write_manifest(staged, self.release, tools.torch.runtime, tools.nvcc_version)
        if self._home.exists():
            self._home.rename(self._scratch / "replaced")
        staged.rename(self._home)
        return Build(self.release, tools.target, tools.nvcc_version, self._home)

    def failure(self, job: Job, status: int) -> BuildError:
        said = self.log.read_text(errors="replace").rpartition("\n$ ")[2].partition("\n")[2]
        lines = [f"{self.release.title} failed at {job.name}; the log is {self.log}"]
        if first := re.search(r"^.*(error|Error|fatal)\b.*$", said, re.MULTILINE):
            lines.append(first[0].strip()[:300])
        if status in (-9, 137) or "Killed" in said:
            lines.append("It was killed, perhaps for lack of memory; try fewer --jobs.")
        return BuildError("\n  ".join(lines))


def _complete(works: Sequence[_Work], at_once: int, done: Callable[[Build, bool], None]) -> None:
    jobs = [job for work in works for job in work.compilations()]
    by_log, left = {work.log: work for work in works}, Counter(job.log for job in jobs)
    faults = []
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
            except BuildError as fault:
                faults.append(str(fault))
    if faults:
        raise BuildError("\n".join(faults))
