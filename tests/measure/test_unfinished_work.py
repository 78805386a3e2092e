"""A call that puts its work off, or leaves it running, has no time."""

import pytest

from tests.support import fault_of, measure, workload_finding

SOURCE = """
import dataclasses, functools, io, multiprocessing.pool, subprocess, threading, time
from concurrent.futures import ThreadPoolExecutor
workload = citeark.Workload()
pool, other = ThreadPoolExecutor(16), multiprocessing.pool.ThreadPool(1)
Result = dataclasses.make_dataclass("Result", ["rows"])

def work():
    time.sleep(0.1)

async def coroutine():
    work()

async def stream():
    yield work()

class Job:
    def __call__(self):
        work()

class Model(Job):
    weights = ()

def started(thread):
    thread.start()
    return thread
"""
UNFINISHED = {
    "function": "lambda: work()",
    "partial": "functools.partial(work)",
    "method": "[].sort",
    "callable": "Job()",
    "timed_twice": "citeark.Timed(lambda: citeark.Timed(work))",
    "timed_function": "citeark.Timed(lambda: work)",
    "in_a_tuple": "(1, {'run': work})",
    "coroutine": "coroutine()",
    "async_generator": "stream()",
    "generator": "(work() for _ in 'a')",
    "map": "map(str, 'a')",
    "in_a_record": "Result(map(str, 'a'))",
    "future": "pool.submit(work)",
    "async_result": "other.apply_async(work)",
    "thread": "started(threading.Thread(target=work))",
    "process": "subprocess.Popen(['sleep', '0.1'])",
    "dropped_thread": "threading.Thread(target=work).start()",
    "dropped_future": "pool.submit(work) and None",
    "dropped_process": "subprocess.Popen(['sleep', '0.1']) and None",
}
FINISHED = {
    "awaited": "pool.submit(int).result()",
    "joined": "started(threading.Thread(target=int)).join()",
    "waited": "subprocess.run(['true'])",
    "model": "Model()",
    "kind": "int",
    "buffer": "io.BytesIO(b'a')",
    "record": "Result(work)",
    "set_up": "started(threading.Thread(target=work)) and citeark.Timed(int)",
}


@pytest.fixture(scope="module")
def measured(tmp_path_factory):
    calls = UNFINISHED | FINISHED
    lines = [f"workload.implementation({name!r})(lambda: {call})" for name, call in calls.items()]
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("unfinished"))
        patch.setenv("CITEARK_LOCK_DIR", ".")
        return measure(workload_finding(SOURCE + "\n".join(lines), tuple(calls)), rounds=1)


@pytest.mark.parametrize("name", UNFINISHED)
def test_unfinished_work_is_incorrect(measured, name):
    status, message = fault_of(measured, name)
    assert status == "incorrect" and "citeark.Timed" in message, message


@pytest.mark.parametrize("name", FINISHED)
def test_finished_work_is_timed(measured, name):
    assert fault_of(measured, name) == ("ok", "")


def test_functions_that_the_reference_has_too_are_data():
    source = """
    workload = citeark.Workload()
    workload.reference(lambda: [min, max])
    workload.implementation("new")(lambda: [min, max])
    workload.implementation("old")(lambda: lambda: [min, max])
    """
    measured = measure(workload_finding(source))
    assert fault_of(measured, "new")[0] == "ok" and "Timed" in fault_of(measured, "old")[1]
