"""Past a limit, an input is refused by name. `benchmarks.limits` times the same inputs."""

import gzip
import os
import zipfile
from pathlib import Path

import pytest

import citeark
from benchmarks.limits import FINDING, OVERSIZED
from citeark.scoring.statistics.subgroups import find_region
from tests.importers.results import hyperfine, saved, text_of
from tests.support import finding, save


@pytest.mark.parametrize("name", OVERSIZED)
def test_an_input_past_a_limit(name):
    write, expected = OVERSIZED[name]
    write(Path(name))
    with pytest.raises(citeark.InputError, match=f"^{name}.*{expected}"):
        citeark.verify(*((name, []) if name.endswith(".yaml") else (finding(), name)))


def test_aliases_within_the_limit_are_expanded():
    text = f"{FINDING}grid: {{n: &sizes [1, 2], m: *sizes}}"
    assert citeark.load_findings(save("f.yaml", text))[0].grid == {"n": [1, 2], "m": [1, 2]}


def test_a_cut_off_gzip_file():
    Path("h.gz").write_bytes(gzip.compress(text_of(hyperfine()).encode())[:-20])
    with pytest.raises(citeark.InputError, match="damaged or cut off"):
        citeark.verify(finding(), "h.gz")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs POSIX")
def test_a_folder_cannot_make_the_reader_wait_or_read_for_ever():
    saved(hyperfine(), "results/h.json")
    os.mkfifo("results/pipe.json")
    assert len(citeark.verify(finding(), "results").evidence) == 1
    Path("results/null.json").symlink_to(os.devnull)
    with pytest.raises(citeark.InputError, match="this is a device"):
        citeark.verify(finding(), "results")


def test_a_zip_archive_is_called_one():
    with zipfile.ZipFile("audit.zip", "w") as archive:
        archive.writestr("a", "b")
    with pytest.raises(citeark.InputError, match="a zip archive; unpack it"):
        citeark.gate("audit.zip")


def test_the_region_of_very_many_cells_leaves_out_an_axis_with_a_value_for_each():
    cells = [{"n": at, "odd": at % 2} for at in range(40_000)]
    region = find_region(cells, [bool(cell["odd"]) for cell in cells])
    assert (region.description, region.cells) == ("odd = 1", 20_000)
