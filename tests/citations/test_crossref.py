"""The lookup, against a local server that answers as Crossref's documentation says."""

import email.utils
import json
import os
import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

from citeark import CitearkError, InputError
from citeark.api.cite import cite
from citeark.citations import crossref
from citeark.citations.crossref import Crossref
from tests.support import cli

DOI = "10.5555/Heap"
NOT_FOUND = 404, {}, "Resource not found."


def found(title="Heaps", doi=DOI, **headers):
    message = {"DOI": doi.lower(), "title": [title]}
    return 200, headers, json.dumps({"status": "ok", "message-type": "work", "message": message})


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append((self.path, self.headers["User-Agent"]))
        answer = self.server.answers.pop(0)
        if answer == "silence":
            self.rfile.read()
        elif answer != "hang up":
            status, headers, body = answer
            self.send_response(status)
            for name, value in ({"Content-Length": len(body)} | headers).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    """Used by every test here, so that none can reach the real service. Pauses are only noted."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as own:
        own.answers, own.asked, own.pauses = [], [], []
        threading.Thread(target=own.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("CITEARK_CROSSREF_URL", f"http://127.0.0.1:{own.server_port}/v1/")
        monkeypatch.setenv("CITEARK_CACHE_DIR", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("CITEARK_MAILTO", raising=False)
        clock = {"monotonic": lambda: sum(own.pauses), "sleep": own.pauses.append}
        monkeypatch.setattr(crossref, "time", SimpleNamespace(**vars(time) | clock))
        yield own
        own.shutdown()


def test_an_odd_doi_is_encoded_and_the_caller_is_named(server):
    doi = "10.5555/(a)1<2::b>3;4-#?é"
    server.answers = [found(doi=doi)]
    assert cite(f"doi:{doi}", mailto="me@example.org").works[0].doi == doi
    [(path, agent)] = server.asked
    assert path == "/v1/works/10.5555%2F%28a%291%3C2%3A%3Ab%3E3%3B4-%23%3F%C3%A9"
    assert agent.startswith("citeark/") and agent.endswith("(mailto:me@example.org)")


def test_the_cache_serves_until_it_is_old_damaged_or_refreshed(server, caplog):
    server.answers = [found("First"), found("Second"), found("Third"), (403, {}, ""), found("Last")]
    assert [Crossref().work(doi).title for doi in (DOI, DOI.upper())] == ["First"] * 2
    assert Crossref().work(DOI, refresh=True).title == "Second"
    [path] = Path("cache/crossref").iterdir()
    path.write_text("{")
    assert Crossref().work(DOI).title == "Third"
    os.utime(path, (0, 0))
    assert Crossref().work(DOI).title == "Third"
    assert "1970-01-01 is used, and may lack a retraction" in caplog.text
    assert Crossref().work(DOI).title == "Last"


def test_a_cache_that_cannot_be_written_is_only_a_warning(server, caplog):
    Path("cache").touch()
    server.answers = [found()]
    assert Crossref().work(DOI).title == "Heaps" and "not cached" in caplog.text


@pytest.mark.parametrize(
    ("faults", "pauses"),
    [
        ([(503, {}, ""), (500, {}, ""), (429, {"Retry-After": "soon"}, "")], [1, 2, 4]),
        ([(429, {"Retry-After": 30}, "")], [30]),
        (["hang up", (200, {"Content-Length": 99}, "{")], [1, 2]),
        (["silence"], [1]),
    ],
)
def test_passing_faults_are_waited_out(server, faults, pauses):
    server.answers = [*faults, found()]
    assert Crossref(timeout=1 if "silence" in faults else 20).work(DOI).title == "Heaps"
    assert server.pauses == [0, *pauses]


def test_retry_after_may_be_a_date(server):
    date = email.utils.formatdate(time.time() + 50, usegmt=True)
    server.answers = [(503, {"Retry-After": date}, ""), found()]
    Crossref().work(DOI)
    assert 20 < server.pauses[-1] <= 50


def test_requests_keep_to_the_advertised_rate(server):
    limit = {"x-rate-limit-limit": 4, "x-rate-limit-interval": "2s"}
    server.answers = [found(doi=f"{DOI}{n}", **limit) for n in range(3)]
    assert len(cite([f"{DOI}{n}" for n in range(3)]).works) == 3
    assert server.pauses == [0, 0.5, 0.5]


def test_an_alias_leads_to_its_doi(server, caplog):
    server.answers = [(301, {"Location": "/v1/works/10.5555/heap"}, ""), found()]
    assert cite("10.5555/alias").works[0].doi == DOI.lower()
    assert "answers with the record of 10.5555/heap" in caplog.text


AGENCY = json.dumps({"message": {"agency": {"id": "datacite", "label": "DataCite"}}})


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ([NOT_FOUND] * 2, "no such DOI; check its spelling"),
        ([NOT_FOUND, (200, {}, AGENCY)], "registered with DataCite"),
        ([(429, {}, "")] * 4, "rate limit .* --mailto"),
        ([(429, {"Retry-After": 3600}, "")], "try in 3600 s"),
        ([(502, {}, "")] * 4, r"out of service \(HTTP 502\)"),
        ([(403, {}, "")], "blocked"),
        ([(200, {}, "<html>Please sign in</html>")], "no Crossref work"),
    ],
)
def test_a_failure_is_explained_and_not_cached(server, answers, message):
    server.answers = list(answers)
    with pytest.raises(CitearkError, match=f"^{DOI}: .*{message}"):
        Crossref().work(DOI)
    assert len(server.asked) == len(answers) and not Path("cache").exists()


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("10.48550/arXiv.2307.08691", {}, "DataCite.*citeark verify flashattention-2"),
        ("https://arxiv.org/abs/2101.00001v2", {}, "DataCite.*give that file$"),
        ("missing.bib", {}, "no such file, and not a DOI"),
        (DOI, {"mailto": "me\n@example.org"}, "--mailto"),
        (DOI, {"timeout": 0}, "--timeout"),
    ],
)
def test_what_cannot_succeed_is_not_asked(server, name, options, message):
    with pytest.raises(InputError, match=message):
        cite(name, **options)
    assert server.asked == []


def test_being_offline_is_said_plainly(monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("CITEARK_CROSSREF_URL", f"http://127.0.0.1:{closed.getsockname()[1]}")
        failed = cli("cite", DOI, status=2)
    assert "cannot reach Crossref" in failed.stderr and "offline" in failed.stderr
    assert failed.stdout == "" and "trying again" not in failed.stderr


@pytest.mark.parametrize(("variable", "cache"), [("HOME", ".cache"), ("XDG_CACHE_HOME", ".")])
def test_the_cache_is_where_the_manual_says(server, monkeypatch, tmp_path, variable, cache):
    monkeypatch.delenv("CITEARK_CACHE_DIR")
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.setenv(variable, str(tmp_path))
    server.answers = [found()]
    Crossref().work(DOI)
    assert len(list((tmp_path / cache / "citeark/crossref").glob("*.json"))) == 1
