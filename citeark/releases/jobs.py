"""Runs compilers side by side, as many as the cores and the memory allow."""

import os
import re
import shlex
import signal
import subprocess
import threading
import time
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from citeark.redaction.text import environment_secrets, redacted

_BYTES_PER_JOB = 6 * 2**30
"""nvcc takes 5.5 GiB on the largest file."""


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


def run_jobs(jobs: Sequence[Job], at_once: int) -> Generator[tuple[Job, int], None, None]:
    """Gives each job as it ends, with its exit status. Closing it ends those that still run."""
    started: dict[subprocess.Popen[bytes], Path] = {}
    dropped: set[Path] = set()
    lock = threading.RLock()

    def drop(*logs: Path) -> None:
        with lock:
            dropped.update(logs)
            for process, log in started.items():
                if log in logs and process.returncode is None:
                    with suppress(ProcessLookupError):  # A compiler's own children go with it.
                        os.killpg(process.pid, signal.SIGKILL)

    def run(job: Job) -> tuple[Job, int] | None:
        with lock:
            if job.log in dropped:
                return None
            began, process = time.monotonic(), _start(job)
            started[process] = job.log
        output, status = os.fsdecode(process.communicate()[0]), process.returncode
        text = redacted(f"$ {shlex.join(job.command)}\n{output}", environment_secrets())
        text += f"[{job.name}: exit status {status} after {time.monotonic() - began:.0f} s]\n"
        with lock, job.log.open("ab") as log:
            if job.log in dropped:
                return None
            log.write(os.fsencode(text))
            if status:
                drop(job.log)
        return job, status

    with ThreadPoolExecutor(at_once) as pool:
        try:
            ended = as_completed([pool.submit(run, job) for job in jobs])
            yield from filter(None, (future.result() for future in ended))
        finally:
            drop(*(job.log for job in jobs))


def _start(job: Job) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        job.command,
        cwd=job.folder,
        env={**os.environ, "TMPDIR": "."},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        process_group=0,
    )
