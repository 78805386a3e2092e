"""Runs compilers side by side, as many as the cores and the memory allow."""

import os
import re
import shlex
import signal
import subprocess
import tempfile
import time
from collections.abc import Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from citeark.redaction.text import environment_secrets, redacted

_BYTES_PER_JOB = 6 * 2**30
"""nvcc takes 5.5 GiB on the largest file."""
_POLL_SECONDS = 0.02


@dataclass(frozen=True)
class Job:
    name: str
    command: Sequence[str]
    folder: Path
    log: Path
    """Jobs with one log belong together: when one fails, the others are dropped."""


def default_jobs(root: Path = Path("/")) -> int:
    """A container's limits count as well as the machine's."""

    def numbers(path: str, pattern: str) -> list[int]:
        with suppress(OSError):
            if found := re.search(pattern, (root / path).read_text()):
                return [int(number) for number in found.groups()]
        return []

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    memory = [kib * 1024 for kib in numbers("proc/meminfo", r"MemAvailable: *(\d+)")]
    memory += numbers("sys/fs/cgroup/memory.max", r"(\d+)")
    limits = [cores or 1, *(size // _BYTES_PER_JOB for size in memory)]
    if quota := numbers("sys/fs/cgroup/cpu.max", r"(\d+) (\d+)"):
        limits.append(quota[0] // quota[1])
    return max(min(limits), 1)


class _Running:
    def __init__(self, job: Job) -> None:
        self.job, self._began = job, time.monotonic()
        self._output: IO[bytes] = tempfile.TemporaryFile(dir=job.folder)  # noqa: SIM115
        self.process = subprocess.Popen(
            job.command,
            cwd=job.folder,
            env={**os.environ, "TMPDIR": "."},
            stdin=subprocess.DEVNULL,
            stdout=self._output,
            stderr=subprocess.STDOUT,
            process_group=0,
        )

    def end(self) -> None:
        """A compiler's own children go with it."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        status, seconds = self.process.wait(), time.monotonic() - self._began
        with self._output, self.job.log.open("ab") as log:
            self._output.seek(0)
            text = f"$ {shlex.join(self.job.command)}\n{os.fsdecode(self._output.read())}"
            log.write(os.fsencode(redacted(text, environment_secrets())))
            log.write(f"[{self.job.name}: exit status {status} after {seconds:.0f} s]\n".encode())


def run_jobs(jobs: Sequence[Job], at_once: int) -> Generator[tuple[Job, int], None, None]:
    """Gives each job as it ends, with its exit status. Closing it ends those that still run."""
    waiting = list(jobs)
    running: list[_Running] = []
    try:
        while waiting or running:
            while waiting and len(running) < at_once:
                running.append(_Running(waiting.pop(0)))
            done = next((one for one in running if one.process.poll() is not None), None)
            if done is None:
                time.sleep(_POLL_SECONDS)
                continue
            ending = [done]
            if done.process.returncode:
                waiting = [job for job in waiting if job.log != done.job.log]
                ending[:0] = [one for one in running if one.job.log == done.job.log and one != done]
            for one in ending:
                running.remove(one)
                one.end()
            yield done.job, done.process.returncode
    finally:
        for one in running:
            one.end()
