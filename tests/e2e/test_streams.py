"""No line that a command prints is an order to a CI service."""

import io
import json
import re

from hypothesis import given
from hypothesis import strategies as st

from citeark.cli.streams import SafeStream
from tests.support import cli, evidence_document, finding_document, ratio_rows, save

ORDER = re.compile(r"^\s*::|##\w*\[", re.MULTILINE)
pieces = st.lists(st.sampled_from([":", "::error::", "#", "##[", "[", " ", "\n", "\r", "a", '"']))


def printed(parts, is_json=False):
    stream = SafeStream(raw := io.StringIO(), is_json)
    for part in parts:
        stream.write(part)
    stream.flush()
    return raw.getvalue()


@given(pieces)
def test_however_the_text_is_cut_up(parts):
    text = printed(parts)
    assert not ORDER.search(text.replace("\r", "\n"))
    assert text.replace(" ", "") == "".join(parts).replace(" ", "")


@given(pieces)
def test_json_holds_the_same_data(parts):
    text = printed(json.dumps(["".join(parts)]), is_json=True)
    assert json.loads(text) == ["".join(parts)] and not ORDER.search(text)


def test_a_wrapped_device_and_a_usage_error():
    save("f.yaml", finding_document())
    save("e.json", evidence_document(ratio_rows([2]), "GPU" + " ::error::x ##[error]y" * 20))
    for words in (["verify"], ["verify", "--details"], ["verify", "--json"], ["report", "--brief"]):
        text = cli(*words, "f.yaml", "-e", "e.json").stdout
        assert "error" in text and not ORDER.search(text)
    assert not ORDER.search(cli("list", "a\n::error::x", status=2).stderr)
