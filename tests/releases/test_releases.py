"""`citeark build`, on tiny releases, with a made-up torch and an nvcc that is the C++ compiler."""

import base64
import dataclasses
import hashlib
import http.server
import io
import os
import pickle
import shutil
import signal
import socket
import subprocess
import sys
import sysconfig
import tarfile
import threading
import time
import zipfile
from pathlib import Path

import pytest

from citeark.errors import CitearkError
from citeark.releases import archive, cache, jobs, modules, pinned
from citeark.releases.loading import load_interface
from tests.support import ROOT, cli, finish, save

RUNTIME = cache.Runtime("2.11.0+cu130", "13.0")
EXTENSION = """
#include <Python.h>
#include <stdexcept>
int run_kernel();
int run_other_kernel();
static PyObject *call(PyObject *, PyObject *other) {
    try { return PyLong_FromLong(other == Py_True ? run_other_kernel() : run_kernel()); }
    catch (std::exception &error) { return PyErr_Format(PyExc_RuntimeError, error.what()); }
}
static PyMethodDef methods[] = {{"call", call, METH_O}, {}};
static PyModuleDef module = {PyModuleDef_HEAD_INIT, "tiny_cuda", nullptr, 0, methods};
PyMODINIT_FUNC PyInit_tiny_cuda() { return PyModuleDef_Init(&module); }
"""
NVCC = """\
#!/bin/sh
[ "$1" = --version ] && echo "Cuda compilation tools, V${NVCC_VERSION:-13.0.88}" && exit
echo "$$ $*" >> "$CALLS"
while [ -e "$CALLS.hold" ]; do sleep 0.02; done
while [ "${1#-std}" = "$1" ]; do shift; done
exec c++ -fPIC -x c++ "$@"
"""
TORCH = """
from types import SimpleNamespace as Names
__version__, version = "2.11.0+cu130", Names(cuda={cuda!r})
cuda = Names(is_available=lambda: {gpu} is not None, get_device_capability=lambda: {gpu})
compiled_with_cxx11_abi = lambda: True
"""
DRIVER = """
import pickle, sys
from citeark.releases import pinned
pinned.RELEASES = pickle.loads(bytes.fromhex(sys.argv.pop(1)))
from citeark.cli import main
main()
"""


def archive_of(files):
    with tarfile.open(fileobj=(content := io.BytesIO()), mode="w:gz") as tar:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            if isinstance(text, Path):
                member.type, member.linkname, text = tarfile.SYMTYPE, str(text), ""
            member.size = len(text)
            tar.addfile(member, io.BytesIO(text.encode()))
    return content.getvalue()


def tiny(number=1, kernel=None, host="http://127.0.0.1:9"):
    """A release, whose archive is left in ./archives."""
    files = {
        "LICENSE": "Free.",
        "tiny/interface.py": "from tiny_cuda import call",
        "api.cpp": EXTENSION,
        "kernel.cu": kernel or f"int run_kernel() {{ return {number}; }}",
        "other_kernel.cu": "#error left out",
    }
    content = archive_of({f"tiny-{number}/{name}": text for name, text in files.items()})
    Path("archives").mkdir(exist_ok=True)
    Path(f"archives/tiny-{number}.tar.gz").write_bytes(content)
    return dataclasses.replace(
        pinned.FLASH2,
        name=f"tiny{number}",
        project="tiny",
        version=str(number),
        url=f"{host}/files/tiny-{number}.tar.gz",
        sha256=hashlib.sha256(content).hexdigest(),
        extension="tiny_cuda",
        interface="tiny/interface.py",
        sources=("kernel.cu", "api.cpp"),
        launchers="run_other",
    )


def set_torch(cuda="13.0", gpu=(9, 0)):
    save("site/torch/__init__.py", TORCH.format(cuda=cuda, gpu=gpu))


@pytest.fixture(autouse=True)
def own_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("CITEARK_CACHE_DIR", str(tmp_path / "the cache"))
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name in ("PIP_INDEX_URL", "CXX"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def machine(tmp_path, monkeypatch):
    headers = Path(sysconfig.get_path("include"), "Python.h")
    if sys.platform != "linux" or not shutil.which("c++") or not headers.exists():
        pytest.skip("needs Linux, a C++ compiler and Python's headers")
    set_torch()
    for name in ("c10", "c10_cuda", "torch_cpu", "torch_cuda", "torch", "torch_python"):
        save(f"site/torch/lib/lib{name}.so", "/* An empty linker script. */")
    Path(save("cuda/bin/nvcc", NVCC)).chmod(0o755)
    Path("calls").touch()
    monkeypatch.setenv("CUDA_HOME", str(tmp_path / "cuda"))
    monkeypatch.setenv("CALLS", str(tmp_path / "calls"))
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path / "site"), str(ROOT)]))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")


def start_build(releases, *arguments):
    names = [release.name for release in releases]
    command = [sys.executable, "-c", DRIVER, pickle.dumps(releases).hex(), "build"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*command, *names, "--archive", "archives", *arguments], **pipes)


def build(releases, *arguments, status=0):
    return finish(start_build(releases, *arguments), status)


def calls(at_least=0):
    deadline = time.monotonic() + 60
    while len(lines := Path("calls").read_text().splitlines()) < at_least:
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return lines


@pytest.mark.slow
def test_two_releases_build_side_by_side_and_share_a_process_after_a_move(machine, monkeypatch):
    releases = tiny(1), tiny(2)
    Path("calls.hold").touch()
    building = start_build(releases, "--jobs", "4")
    assert sum("arch=compute_90,code=sm_90" in line for line in calls(at_least=4)) == 2
    assert not cache.builds_of(releases[0], RUNTIME)
    Path("calls.hold").unlink()
    assert finish(building).stdout.count(": built for sm_90 in") == 2

    monkeypatch.setenv("CITEARK_CACHE_DIR", str(Path("the cache").rename("moved")))
    monkeypatch.setitem(sys.modules, "tiny_cuda", installed := object())
    builds = [cache.builds_of(release, RUNTIME)["sm_90"] for release in releases]
    interfaces = [load_interface(one) for one in builds]
    assert [one.call(False) for one in interfaces] == [1, 2]
    assert sys.modules["tiny_cuda"] is installed
    with pytest.raises(RuntimeError, match="this kernel was not compiled"):
        interfaces[0].call(True)
    kept = {path.name for path in builds[0].folder.iterdir()} - {"__pycache__"}
    assert kept == {"LICENSE", "build.json", "extension.so", "interface.py"}
    assert not list(cache.releases_folder().glob(".building-*"))


@pytest.mark.slow
def test_a_build_is_made_once_unless_forced_or_damaged(machine):
    release = tiny()
    Path("calls.hold").touch()
    first = start_build([release])
    calls(at_least=1)
    second = start_build([release])
    assert "Waiting for another build" in second.stderr.readline()
    Path("calls.hold").unlink()
    assert "tiny1: built" in finish(first).stdout
    assert "tiny1: already built" in finish(second).stdout
    assert len(calls()) == 2
    assert "tiny1: built" in build([release], "--force").stdout
    os.truncate(cache.builds_of(release, RUNTIME)["sm_90"].folder / "extension.so", 100)
    assert not cache.builds_of(release, RUNTIME)
    assert "tiny1: built" in build([release]).stdout
    assert len(calls()) == 6


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL], ids=["ended", "killed"])
@pytest.mark.slow
def test_an_interrupted_build_leaves_nothing_that_looks_built(machine, how):
    release = tiny()
    Path("calls.hold").touch()
    building = start_build([release], "--jobs", "1")
    compiler = int(calls(at_least=1)[0].split()[0])
    building.send_signal(how)
    building.communicate()
    assert Path(f"/proc/{compiler}").exists() == (how == signal.SIGKILL)
    Path("calls.hold").unlink()
    assert not cache.builds_of(release, RUNTIME)
    build([release])
    assert not list(cache.releases_folder().glob(".building-*"))


@pytest.mark.parametrize(
    ("kernel", "step", "why"),
    [
        ("#error no such header", "kernel.cu", "no such header"),
        ("int gone(); int run_kernel() { return gone(); }", "loading", "undefined symbol"),
    ],
)
@pytest.mark.slow
def test_a_failure_names_its_log_and_spares_the_other_release(machine, kernel, step, why):
    broken, sound = tiny(1, kernel), tiny(2)
    said = build([broken, sound], status=2).stderr
    headline, detail = said.partition("error: ")[2].splitlines()
    assert headline.startswith(f"tiny 1 failed at {step}; the log is ") and why in detail
    assert why in Path(headline.partition("the log is ")[2]).read_text()
    assert [bool(cache.builds_of(one, RUNTIME)) for one in (broken, sound)] == [False, True]


@pytest.mark.parametrize(
    ("torch", "env", "arguments", "message"),
    [
        ({"cuda": None}, {}, [], "torch 2.11.0+cu130 has no CUDA support"),
        ({"gpu": "1 +"}, {}, [], "torch cannot be imported: SyntaxError"),
        ({"gpu": None}, {}, [], "no GPU; name the one to build for, as in --arch sm_90"),
        ({"gpu": (10, 0)}, {}, [], "8.x or 9.0 (Ampere, Ada or Hopper), not 10.0"),
        ({}, {}, ["--arch", "sm_75"], "not 7.5"),
        ({}, {}, ["--arch", "hopper"], "write it as sm_90 or 9.0"),
        ({}, {"CUDA_HOME": "nowhere"}, [], "found no nvcc in CUDA_HOME, nowhere; install CUDA 13"),
        ({}, {"NVCC_VERSION": "12.4.1"}, [], "nvcc is 12.4.1, but torch is built with CUDA 13.0"),
        ({}, {"CXX": "no-such-c++"}, [], "found no C++ compiler 'no-such-c++'"),
        ({}, {"CITEARK_CACHE_DIR": "calls"}, [], "CITEARK_CACHE_DIR names another place"),
        ({}, {}, ["tiny3"], "'tiny3' is no pinned release; did you mean 'tiny1'?"),
        ({}, {}, ["--archive", "nothing"], "--archive nothing does not exist"),
    ],
)
@pytest.mark.slow
def test_what_is_missing_is_said_before_compiling(
    machine, monkeypatch, torch, env, arguments, message
):
    set_torch(**torch)
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    assert message in build([tiny()], *arguments, status=2).stderr
    assert not calls()


def tiny_wheel(code="answer = 42"):
    Path("archives").mkdir(exist_ok=True)
    with zipfile.ZipFile(path := Path("archives/tiny-1-py3-none-any.whl"), "w") as wheel:
        wheel.writestr("tiny/ops/kernel.py", code)
        wheel.writestr("tiny/__init__.py", "raise SystemExit")
    return pinned.PythonRelease(
        name="tiny_ops",
        project="tiny",
        version="1",
        url=f"http://127.0.0.1:9/{path.name}",
        sha256=hashlib.sha256(path.read_bytes()).hexdigest(),
        module="tiny.ops.kernel",
        module_sha256=hashlib.sha256(code.encode()).hexdigest(),
    )


@pytest.mark.slow
def test_a_pinned_module_needs_no_toolchain_and_counts_only_unedited(machine):
    set_torch(cuda=None)
    release = tiny_wheel()
    assert "tiny_ops: built in" in build([release]).stdout
    assert "tiny_ops: already built in" in build([release]).stdout
    path = modules.cached_module(release)
    assert [one.read_text() for one in path.parent.iterdir()] == ["answer = 42"]
    path.write_text("answer = 43")
    assert modules.cached_module(release) is None
    assert "tiny_ops: built in" in build([release]).stdout
    assert path.read_text() == "answer = 42"


@pytest.mark.slow
def test_a_wheel_with_another_hash_is_refused(machine):
    release = tiny_wheel()
    tiny_wheel("answer = 43")
    assert "is not the pinned source of tiny 1" in build([release], status=2).stderr
    assert modules.cached_module(release) is None


def pretend_built(release, runtime, target):
    folder = cache.folder_of(release, runtime, target)
    for name in (cache.EXTENSION, cache.INTERFACE):
        save(folder / name, "")
    cache.write_manifest(folder, release, runtime, "13.0.88")


@pytest.mark.slow
def test_the_list_says_what_is_built_for_this_environment(machine):
    pretend_built(pinned.FLASH2, RUNTIME, "sm_80")
    pretend_built(pinned.FLASH1, RUNTIME._replace(torch="2.12.0"), "sm_90")
    assert cli("build").stdout.splitlines()[:4] == [
        "flash2  flash-attn==2.0.4  built for sm_80, not for sm_90",
        "flash1  flash-attn==1.0.9  not built",
        "triton_ops  triton==2.1.0  not built",
        "Here: torch 2.11.0+cu130, sm_90",
    ]
    printed = cli("build", "flash_attn==2.0.4", "--arch", "8.9", "--archive", ".").stdout
    assert printed.startswith("flash2: already built for sm_80")
    assert "name what to build" in cli("build", "--arch", "9.0", status=2).stderr


def test_whatever_makes_a_build_incompatible_is_in_its_key():
    release = pinned.FLASH2
    keys = [
        (release, RUNTIME, "sm_90"),
        (release, RUNTIME, "sm_80"),
        (dataclasses.replace(release, sha256="0" * 64), RUNTIME, "sm_90"),
        (dataclasses.replace(release, sources=release.sources[1:]), RUNTIME, "sm_90"),
        *((release, RUNTIME._replace(**{field: "other"}), "sm_90") for field in RUNTIME._fields),
    ]
    assert len({cache.folder_of(*key) for key in keys}) == len(keys)


def test_the_cache_is_the_users_unless_named(monkeypatch):
    monkeypatch.delenv("CITEARK_CACHE_DIR")
    monkeypatch.setenv("XDG_CACHE_HOME", "/elsewhere")
    assert cache.releases_folder() == Path("/elsewhere/citeark/releases")
    for unusable in ("", "relative"):
        monkeypatch.setenv("XDG_CACHE_HOME", unusable)
        assert cache.releases_folder() == Path.home() / ".cache/citeark/releases"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, 16),
        ({"proc/meminfo": f"MemTotal: 1 kB\nMemAvailable:   {25 * 2**20} kB"}, 4),
        ({"proc/meminfo": "MemAvailable: 1000 kB"}, 1),
        ({"sys/fs/cgroup/memory.max": str(13 * 2**30), "sys/fs/cgroup/cpu.max": "max 100"}, 2),
        ({"sys/fs/cgroup/memory.max": "max", "sys/fs/cgroup/cpu.max": "300000 100000"}, 3),
    ],
)
def test_jobs_fit_the_cores_and_the_memory(monkeypatch, tmp_path, files, expected):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(16), raising=False)
    for name, text in files.items():
        save(name, text)
    assert jobs.default_jobs(tmp_path) == expected


class Index(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append((self.path, self.headers["Authorization"]))
        content = self.server.pages.get(self.path)
        self.send_response(200 if content else 404)
        self.end_headers()
        self.wfile.write(content or b"")

    def log_message(self, *_):
        pass


@pytest.fixture
def serve():
    servers = []

    def start():
        server = http.server.HTTPServer(("127.0.0.1", 0), Index)
        server.seen, server.pages = [], {}
        server.host = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


def test_a_download_is_taken_only_with_the_pinned_hash(serve):
    server = serve()
    release = tiny(host=f"http://{server.host}")
    content = server.pages["/files/tiny-1.tar.gz"] = Path("archives/tiny-1.tar.gz").read_bytes()
    assert archive.checked_archive(release, []) == content
    server.pages["/files/tiny-1.tar.gz"] = content[:-1]
    with pytest.raises(CitearkError, match=f"not the pinned source.*\n.*{release.sha256}"):
        archive.checked_archive(release, [])


def test_with_no_network_the_message_says_what_to_carry():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        release = tiny(host=f"http://127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(CitearkError, match=f"refused\n.*--archive:\n  {release.url}"):
            archive.checked_archive(release, [])


@pytest.mark.parametrize("set_in", ["environment", "file"])
def test_pips_index_is_used_and_its_password_goes_nowhere_else(serve, monkeypatch, set_in):
    index, files, release = serve(), serve(), tiny()
    url = f"http://me:s%40cret@{index.host}/simple"
    if set_in == "file":
        pytest.importorskip("pip")
        monkeypatch.setenv("PIP_CONFIG_FILE", save("pip.conf", f"[global]\nindex-url = {url}"))
    else:
        monkeypatch.setenv("PIP_INDEX_URL", url)
    links = f'<a href="../tiny-11.tar.gz"><a href="//{files.host}/tiny-1.tar.gz#sha256=0">'
    index.pages["/simple/tiny/"] = links.encode()
    content = files.pages["/tiny-1.tar.gz"] = Path("archives/tiny-1.tar.gz").read_bytes()
    assert archive.checked_archive(release, []) == content
    assert index.seen == [("/simple/tiny/", f"Basic {base64.b64encode(b'me:s@cret').decode()}")]
    assert files.seen == [("/tiny-1.tar.gz", None)]
    with pytest.raises(CitearkError, match="the index does not list it") as caught:
        archive.checked_archive(tiny(2), [])
    assert "cret" not in str(caught.value)


def test_a_given_archive_is_found_by_name_or_content_and_checked():
    first, second = tiny(1), tiny(2)
    renamed = Path("archives/tiny-2.tar.gz").rename("renamed")
    for given in ([renamed], [Path("archives/tiny-1.tar.gz"), renamed]):
        assert archive.checked_archive(second, given) == renamed.read_bytes()
    with pytest.raises(CitearkError, match="renamed is not the pinned source of tiny 1"):
        archive.checked_archive(first, [renamed])
    with pytest.raises(CitearkError, match=r"holds no tiny-2\.tar\.gz"):
        archive.checked_archive(second, [Path("archives")])


@pytest.mark.parametrize(
    "files", [{"top/../../out": "x"}, {"{here}/out": "x"}, {"top/a": Path(".."), "top/a/out": "x"}]
)
def test_an_archive_cannot_write_outside_its_folder(tmp_path, files):
    content = archive_of({name.format(here=tmp_path): text for name, text in files.items()})
    with pytest.raises(CitearkError, match="not a plain file within it"):
        archive.unpack(content, tmp_path / "in" / "side")
    assert not list(tmp_path.rglob("out"))
