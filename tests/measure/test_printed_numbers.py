"""A number that a command prints is read whole or not at all, and only from a run that succeeds."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import citeark
from citeark.worker.printed_number import Unreadable, read_number
from tests.support import fault_of, finding, finding_document, measure, rows_for, save

DIGITS, ANY = r"([0-9.]+) req/s", r"rate: (.+) req/s"


@pytest.mark.parametrize(
    ("pattern", "output", "unit", "value", "rounding"),
    [
        (DIGITS, "1050 req/s", "req/s", 1050, 0.5),
        (DIGITS, "1.050 req/s", "req/s", 1.05, 0.0005),
        (DIGITS, "7.5 req/s\nagain 7.5 req/s", "req/s", 7.5, 0.05),
        (ANY, "rate: 1 050 req/s", "req/s", 1050, 0.5),
        (ANY, "rate: 1.050,5 req/s", "req/s", 1050.5, 0.05),
        (ANY, "rate: 1,050.50 req/s", "req/s", 1050.5, 0.005),
        (ANY, "rate: 1,050,000 req/s", "req/s", 1.05e6, 0.5),
        (ANY, "rate: 2,5 req/s", "req/s", 2.5, 0.05),
        (ANY, "rate: 1e3 req/s", "req/s", 1000, 500),
        (ANY, "rate: 1.5e-3 req/s", "req/s", 0.0015, 5e-5),
        (r"loss (\S+)", "loss −0.25", "nats", -0.25, 0.005),
        (r"^new,\d+,([0-9.]+)", "new,100,250", "ms", 250, 0.5),
        (r"^(\d+),", "100,250", "ms", 100, 0.5),
        (r"n=\d+ (\d+) ms", "n=100 250 ms", "ms", 250, 0.5),
        (r"(\d+) ns/op", "BenchmarkX-8   \t 100\t  250 ns/op", "ns", 250, 0.5),
        (r"(\d+) ms", "x86 250 ms", "ms", 250, 0.5),
        (r"(\d+) ms", "run 12 took...5 ms", "ms", 5, 0.5),
        (r"(\d+) ms", "time-5 ms", "ms", 5, 0.5),
        (r"([0-9.]+) ms", "t1:2.5 ms", "ms", 2.5, 0.05),
        (r"([0-9.]+)s", "real 0m1.50s", "s", 1.5, 0.005),
        (r"took ([0-9.]+)", "took 1.5 seconds", "s", 1.5, 0.05),
        (r"took ([0-9.]+)", "took 1.5ms, 3 runs", "ms", 1.5, 0.05),
        (r"took (\d+)", "took 15.", "ms", 15, 0.5),
        (r"peak (\d+)", "peak 512M", "MiB", 512, 0.5),
        (r"VmHWM: +(\d+)", "VmHWM:  512 kB", "KiB", 512, 0.5),
    ],
)
def test_a_whole_number_is_read_with_its_digits(pattern, output, unit, value, rounding):
    assert read_number(pattern, output, unit)[:2] == (value, rounding)


@pytest.mark.parametrize(
    ("pattern", "output", "unit"),
    [
        *(
            (DIGITS, f"{text} req/s", "req/s")
            for text in ("1,050", "1 050", "1\u202f050", "1'050", "1_050", "1.050,5", "2,5", "1e3")
        ),
        *((DIGITS, f"{text} req/s", "req/s") for text in ("1.5e-3", "-5", "−5", "3-5", "0x10")),
        *(
            (r"rate: ([0-9.]+)", f"rate: {text}", "req/s")
            for text in ("1,050", "1 050", "1e3", "2.5k", "2.5 million", "2m req/s", "2.5 req/ms")
        ),
        *((ANY, f"rate: {text} req/s", "req/s") for text in ("1,050", "2.5k", "nan", "1.2.3", "-")),
        (DIGITS, "5 req/s, then 7 req/s", "req/s"),
        (r"(\d+) ms", "1.5 ms", "ms"),
        (r"(\d+) ms", "took .5 ms", "ms"),
        (r"rate.*(\d+) ms", "rate 250 ms", "ms"),
        (r"rate.*?(\d+) ms", "rate 1,250 ms", "ms"),
        (r"([0-9.]+)s", "real 1m30.5s", "s"),
        (r"real (\d+)", "real 1m30.5s", "s"),
        (r"([0-9.]+)elapsed", "1:02.50elapsed", "s"),
        (r"took ([0-9.]+)", "took 1.2s", "ms"),
    ],
)
def test_a_part_of_a_number_is_refused(pattern, output, unit):
    with pytest.raises(Unreadable):
        read_number(pattern, output, unit)


@settings(max_examples=400)
@given(
    st.integers(-(10**10), 10**10),
    st.integers(0, 2),
    st.sampled_from([",.", ".,", " ,", " .", "'.", "_.", "."]),
    st.sampled_from(["", "e2", "E-2"]),
    st.sampled_from([r"\d+", r"[0-9.]+", r"[0-9.,]+", r"-?[0-9. ]+", r"[\d.eE-]+", r"\S+", ".+"]),
    st.sampled_from(["rate: ({})", "({}) req/s", "rate: ({}) req/s", "rate.*?({}) req"]),
)
def test_no_pattern_reads_another_number(digits, places, marks, exponent, group, pattern):
    value = f"{digits / 10**places:,.{places}f}"
    text = value.translate({ord(","): marks[:-1], ord("."): marks[-1]}) + exponent
    expected = read = float(value.replace(",", "") + exponent)
    decimal = "," if marks == ".," else None  # 1.050 alone is taken as Python would.
    with suppress(Unreadable):
        read = read_number(pattern.format(group), f"rate: {text} req/s", "req/s", decimal).value
    assert read == expected


def printing(new, old="echo 100", says="at least 2x faster", **more):
    reading = {"reads": r"^[\d.,]+$", "unit": "req/s", "metric": "throughput"} | more
    programs = {"new": {"run": ["sh", "-c", new]}, "old": {"run": ["sh", "-c", old]}}
    top = {"workload": "command", "commands": {k: v | reading for k, v in programs.items()}}
    return save("f.yaml", finding_document(says, top=top))


def test_the_decimal_mark_can_be_stated():
    assert "decimal" in fault_of(measure(printing("echo 1,050"), rounds=1), "new")[1]
    measured = measure(printing("echo 1,050", decimal="."), rounds=1, force=True)
    assert rows_for(measured, "new")[0].samples == [1050]


def test_a_command_with_no_decimal_mark_is_hashed_as_in_stored_evidence():
    plain = finding(top={"workload": "command", "commands": {"new": ["a"]}}).plain_commands
    assert list(plain["new"]) == ["run", "env", "reads", "unit", "metric"]


def test_few_digits_widen_the_interval():
    path = printing("echo 2", "echo 1", says="at least 1.9x faster")
    measured = measure(path, processes=2)
    assert {row.rounding for row in (*measured.measurements, *measured.controls)} == {0.5}
    [entry] = citeark.verify(path, measured).claims
    assert entry.verdict == "unresolved" and entry.pairs[0].interval[0] <= 1


def test_a_count_is_exact():
    measured = measure(printing("echo 3", metric="errors", unit="count", says="2x"), rounds=1)
    assert rows_for(measured, "new")[0].rounding is None


@pytest.mark.parametrize(
    "script",
    [
        "echo 900; exit 1",
        "echo 900; kill -KILL $$",
        "echo 900; sh -c 'kill -TERM $$'; exit $?",
        "echo 900; echo >> calls; test $(wc -l < calls) -lt 6",
    ],
    ids=["status", "signal", "a child's signal", "in a later process"],
)
def test_a_number_from_a_run_that_fails_is_no_result(script):
    path = printing(script)
    measured = measure(path, processes=3, rounds=1)
    assert fault_of(measured, "new")[0] == "crashed"
    assert citeark.verify(path, measured).claims[0].verdict == "unresolved"
