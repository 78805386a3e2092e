"""What a run makes of other machines: their processors, drivers and missing parts, all mocked."""

import subprocess
import sys
from types import SimpleNamespace

import pytest

import citeark
from citeark.worker import host
from citeark.worker.nvml import Monitor
from tests.support import save, workload_finding

ARM = "processor\t: 0\nCPU implementer\t: 0x41\nCPU part\t: 0xd4f\n" * 2


@pytest.mark.parametrize(
    ("system", "info", "printed", "expected"),
    [
        ("darwin", "", "Apple M2 Pro\n", "Apple M2 Pro"),
        ("darwin", "", "", "arm64 CPU"),
        ("linux", "model\t: 1\nmodel name\t: AMD  EPYC 9654\n", "", "AMD EPYC 9654"),
        ("linux", ARM, "Vendor ID:  ARM\n  Model name:  Neoverse-V2\n", "ARM Neoverse-V2"),
        (
            "linux",
            ARM,
            "Vendor ID: ARM\nBIOS Model name: x\nModel name: Cortex-A55\nModel name: Cortex-A76\n",
            "ARM Cortex-A55 + Cortex-A76",
        ),
        ("linux", ARM, "Vendor ID: ARM\nModel name: -\n", "arm64 CPU (0x41 0xd4f)"),
    ],
)
def test_a_processor_has_its_own_name(monkeypatch, tmp_path, system, info, printed, expected):
    monkeypatch.setattr(host, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(host, "platform", SimpleNamespace(machine=lambda: "arm64"))
    monkeypatch.setattr(host, "_CPUINFO", tmp_path / save("cpuinfo", info))
    monkeypatch.setattr(host, "_printed", lambda *command: printed)
    assert host.processor_name() == expected


@pytest.mark.parametrize(
    "arguments", [["run", "-o", "e.json"], ["run", "--plan"], ["verify", "--run"]]
)
def test_measuring_without_fcntl_says_what_it_needs(arguments):
    program = "import sys; sys.modules['fcntl'] = None; import citeark.cli; citeark.cli.main()"
    done = subprocess.run(
        [sys.executable, "-c", program, *arguments, workload_finding("")],
        capture_output=True,
        env={"PYTHONPATH": ":".join(sys.path)},
    )
    assert done.returncode == 2 and b"needs Linux or macOS" in done.stderr


@pytest.mark.parametrize(("stated", "used"), [(None, "local"), ("", "local"), ("head:1", "head:1")])
def test_ray_joins_no_cluster_but_the_one_named(monkeypatch, stated, used):
    addresses = []

    def init(address, **_):
        addresses.append(address)
        raise ConnectionError

    monkeypatch.setitem(sys.modules, "ray", SimpleNamespace(is_initialized=bool, init=init))
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("RAY_ADDRESS", stated or "")
    if stated is None:
        monkeypatch.delenv("RAY_ADDRESS")
    with pytest.raises(citeark.MeasurementError, match="Ray did not start"):
        citeark.run(workload_finding(""), "e.json", citeark.RunOptions(executor="ray"))
    assert addresses == [used]


def not_in_the_driver(*_):
    raise LookupError


PRESENT = {"TemperatureV": lambda *_: 61, "CurrentClocksEventReasons": lambda _: 4}
OLDER = {"Temperature": lambda *_: 61, "CurrentClocksThrottleReasons": lambda _: 4}


@pytest.mark.parametrize(
    "queries",
    [PRESENT, OLDER, OLDER | dict.fromkeys(PRESENT, not_in_the_driver)],
    ids=["CUDA 14", "old binding", "old driver"],
)
def test_temperature_and_throttling_are_read_from_any_nvml(monkeypatch, queries):
    nvml = SimpleNamespace(
        nvmlInit=bool,
        nvmlDeviceGetHandleByUUID=str,
        NVMLError=LookupError,
        NVML_CLOCK_SM=1,
        NVML_TEMPERATURE_GPU=0,
        **{f"nvmlDeviceGet{name}": query for name, query in queries.items()},
    )
    monkeypatch.setitem(sys.modules, "pynvml", nvml)
    monitor = Monitor("0")
    monitor.observe()
    assert (monitor.state()["temperature_c"], monitor.state()["throttled"]) == (61, ["power_cap"])


@pytest.mark.gpu
@pytest.mark.slow
def test_a_real_driver_answers_the_present_queries(monkeypatch):
    import torch

    monkeypatch.setattr("citeark.worker.nvml._OLDER_NAMES", {})
    monitor = Monitor(str(torch.cuda.get_device_properties(0).uuid))
    if int(monitor.settings()["driver"].partition(".")[0]) < 570:
        pytest.skip("the driver may predate them")
    monitor.observe()
    assert 0 < monitor.state()["temperature_c"] < 120
    assert monitor._read("CurrentClocksEventReasons") is not None
