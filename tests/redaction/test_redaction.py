"""The rule for secrets in a text. All of these are made up."""

import hashlib
import json
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeark.redaction.text import (
    parameter_changes,
    redacted,
    redacted_command,
    redacted_json,
    redacted_output,
    redacted_parameter,
    redacted_variables,
)

PLACES = [
    "tool --token=@",
    "tool --token @ -n 3",
    "tool --password '@' -n 3",
    'tool --api-key="@"',
    "tool -apiKey @",
    "tool --client_secret=@; echo done",
    "tool --key @",
    "tool --pass @",
    "java -Ddb.password=@ Main",
    "curl -u me:@ http://x.invalid",
    "curl --user 'me:@' http://x.invalid",
    "curl -ume:@",
    "curl -u :@",
    "API_KEY=@ tool",
    "KEY=@ tool",
    "env PGPASSWORD=@ psql",
    "sh -c 'DB_PASS=@ tool -n 3'",
    "AWS_SECRET_ACCESS_KEY=@ aws s3 ls",
    "curl -H 'Authorization: Bearer @' x",
    'curl -H "authorization: Basic @" x',
    "curl -H Authorization:@ x",
    "Authorization: token @",
    "curl -H 'Cookie: theme=dark; sid=@' x",
    "Set-Cookie: theme=dark; sid=@",
    "curl -b 'a=b; sid=@' x",
    "wrk -H 'X-Api-Key: @'",
    "ab -H 'PRIVATE-TOKEN: @'",
    "sent Bearer @ to it",
    """curl -d '{"user": "me", "password": "@"}'""",
    r'''curl -d "{\"token\":\"@\"}"''',
    "psql postgres://me:@§db.invalid:5432/x",
    "git clone https://@§git.invalid/r.git",
    "git clone https://@:§git.invalid/r.git",
    "redis://:@§db.invalid",
    "psql postgres://me:a§@§db.invalid/x",
    "psql postgres://me:a/@§db.invalid/x",
    "psql postgres://me:@…",
    "me:@§tcp(db.invalid)/x",
    "Server=db;Password=@;Pooling=true",
    "curl 'https://x.invalid/?n=1&access_token=@&m=2'",
    "curl https://x.invalid/a?sig=@",
    "mysql -uroot -p@ -e 'select 1'",
    "redis-benchmark -n 5 -a @",
    "sshpass -p @ ssh x",
    "Command '['tool', '--password', '@']' returned 1",
    "BenchmarkLogin/token=@/n=10",
    "error: bad password: @",
    "401 for key @",
    "api_key = '@'",
]
ORDINARY = [
    "serve --max-tokens 128 --max-token 4096 --eos-token END --tokenizer gpt2",
    "1200 tokens/s, tokens=512, time_per_token=12ms, first token: 5 ms",
    "tokenizer=bpe, key=16, key=uint64, key=std::string, key=user_id, token=ident",
    "sort --sort-key name --key 2,2 --key=1.3n --key server.pem",
    "pass=forward, pass=fwd+bwd, pass=fwd_bwd, opt --pass loop-unroll",
    "OMP_NUM_THREADS=4 SORT_KEY=name MAX_TOKENS=100 TOKENIZERS_PARALLELISM=false tool",
    "commit 3f786850e387550fdab836ed7e6dc881de23001b, sha256:" + "9c" * 32,
    "tool --token $TOKEN --password=${PW} --secret {s} --token=$(cat f) --password-file pw.txt",
    "psql --no-password mydb; tool --token --verbose",
    "docker run -u 1000:1000 -p 8080:80 img; python -u bench.py; sort -u a; mkdir -p out",
    "https://example.org/home/page http://localhost:8080/a@b ssh://git@example.org/x",
    "git@example.org:x/y.git ssh://ci2x@example.org/x https://$TOKEN@example.org/x",
    "src/home/view.py tests/test_token.py::test_password Token::parse BM_Sign/key:2048",
    "auth=oauth2 sig=ed25519 key=RSA-2048 session=pooled author=Knuth signature=true",
    "Unexpected token: identifier; the bearer of it; pass --token to log in",
    """where: {pass: forward}, {"pass": ["forward"], "key": "10.1000/(X)66:4_BIB1"}""",
    "token=os.environ['HF_TOKEN'], api_key=args.api_key, '--key: no work has it'",
    "hf_GPT2_large sk-learn-gradient-boosting task-0123456789abcdef0123",
    "f(token=None), sorted(rows, key=itemgetter(0)), sorted(x, key=lambda one: one.time)",
]
SHAPES = [
    prefix + "Ab1" * 12
    for prefix in ("ghp_", "github_pat_", "glpat-", "sk-proj-", "sk_test_", "xoxb-", "hf_", "AIza")
] + ["AKIA" + "AB12" * 4, "eyJ" + ".".join(["hbGci0iJ9x"] * 3)]

secrets = st.text(string.ascii_letters + string.digits + "_-", min_size=9, max_size=40).map(
    lambda text: f"Zq7x{text}K9j"
)


def filled(place, secret):
    return place.replace("@", secret).replace("§", "@")


@pytest.mark.parametrize("place", PLACES)
def test_a_secret_gives_way_to_a_placeholder(place):
    hidden = redacted(filled(place, "FAKE_0ne9Value"))
    assert "FAKE" not in hidden and "Value" not in hidden and "<secret>" in hidden
    assert hidden.endswith(filled(place, "\n").rpartition("\n")[2])


@pytest.mark.parametrize("shape", SHAPES)
def test_a_known_shape_is_a_secret_anywhere(shape):
    assert redacted(f"tool {shape} -n 3") == "tool <secret> -n 3"


@pytest.mark.parametrize("text", ORDINARY)
def test_ordinary_text_stays(text):
    assert redacted(text) == redacted_parameter("name", text) == text


@given(
    st.lists(st.sampled_from(PLACES), min_size=1, max_size=3), secrets, st.sampled_from(ORDINARY)
)
def test_no_secret_survives_and_a_second_pass_changes_nothing(places, secret, other):
    text = "\n".join([other, *(filled(place, secret) for place in places)])
    for hidden in (redacted(text), redacted_parameter("name", text)):
        assert secret[:7] not in hidden and secret[-7:] not in hidden and other in hidden
        assert redacted(hidden) == redacted_parameter("name", hidden) == hidden
    assert json.loads(redacted_json(json.dumps({"a": [text, 1]}))) == {"a": [redacted(text), 1]}


@given(st.sampled_from(PLACES), st.sets(secrets, min_size=2, max_size=40))
def test_values_that_differ_in_a_secret_stay_apart(place, own):
    changes = parameter_changes(("name", filled(place, secret)) for secret in own)
    assert len(set(changes.values())) == len(own)


def test_a_tag_fits_many_passwords():
    guesses = [redacted_parameter("name", f"--password=word{n}") for n in range(3000)]
    assert guesses.count(guesses[0]) > 5 and len(set(guesses)) <= 256
    assert hashlib.sha256(b"word0").hexdigest()[:4] not in guesses[0]


@given(secrets, st.integers(8, 60), st.sampled_from(["MY_SECRET", "ANY_NAME"]))
def test_a_variable_is_hidden_where_a_message_repeats_part_of_it(secret, cut, name):
    for part in (secret[:cut] + "...", "…" + secret[-cut:]):
        hidden = redacted_output(f"401 for {part}", environment={name: secret})
        assert hidden in ("401 for <secret>...", "401 for …<secret>")


def test_a_message_keeps_what_the_environment_shares_by_chance():
    variables = {"JOB": "benchmark", "N": "4", "CUDA_VERSION": "12.4.131", "PW": "/usr/lib"}
    message = "benchmark 4 needs 12.4.131 in /usr/lib"
    assert redacted_output(message, environment=variables) == message


def test_an_argument_is_hidden_whole():
    run = ["tool", "--password", "two words", "--token=a b", "-H", "Cookie: a=1; b=2", "-n", "3"]
    assert redacted_command({"run": run})["run"] == [
        *("tool", "--password", "<secret>", "--token=<secret>"),
        *("-H", "Cookie: <secret>", "-n", "3"),
    ]


def test_variables():
    kept = {"OMP_NUM_THREADS": "4", "RUSTFLAGS": "-C opt-level=3", "GIT_SHA": "3f78" * 10}
    hidden = {"API_KEY": "abc", "DB_PASS": "letmein", "SERVICE": "f00dFAKEf00d9Zx8Qw7"}
    assert redacted_variables(kept | hidden) == kept | dict.fromkeys(hidden, "<secret>")


@pytest.mark.parametrize(
    "path", ["/home/alice", "/Users/alice", "/mnt/c/Users/alice", r"C:\Users\alice", "/srv/u/alice"]
)
def test_a_home_folder(path, monkeypatch):
    monkeypatch.setenv("HOME", "/srv/u/alice")
    assert redacted(f"cc -L{path}/lib --in={path}/a '{path}'") == "cc -L~/lib --in=~/a '~'"


@pytest.mark.parametrize("token", ["ZQXuser888tok", "madeuptoken", "0a1b2c3d"])
@pytest.mark.parametrize("password", ["", ":", ":x-oauth-basic"])
def test_a_short_token_as_the_user_of_a_url(token, password):
    url = f"git+https://{token}{password}@git.example.invalid/r.git"
    assert token not in redacted(url) + redacted_parameter("repo", url)
