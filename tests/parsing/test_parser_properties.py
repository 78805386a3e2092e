"""What holds of the parser for any text."""

import json
import math
import os
import random
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import citeark
from benchmarks.parser_speed import HARD
from citeark.parsing.conditions.phrases import find_conditions
from citeark.parsing.parser import parse_declared
from tests.parsing.test_sentences import NO_CLAIMS, SHARED, WRITTEN
from tests.support import ROOT, save

SENTENCES = [*WRITTEN, *SHARED, *NO_CLAIMS]
ODD = ["0", "1e99", "9" * 29, "10^99", "2^-99", "1,2,3", "٣", "²", "1/9999", "\0", "İ", "\ud800"]
PIECES = sorted({word for sentence in SENTENCES for word in sentence.split()}) + ODD


def check(text):
    for read in (citeark.parse, parse_declared):
        reached = 0
        for claim in read(text):
            start, end = claim.span
            assert reached <= start < end <= len(text) and claim.text == text[start:end]
            assert math.isfinite(claim.low) and claim.low <= claim.high < math.inf
            assert all(0 < step < math.inf for step in claim.steps)
            reached = end


def jumble(generator):
    words = generator.choice(SENTENCES).split()
    for _ in range(generator.randint(1, 8)):
        at = generator.randrange(len(words) + 1)
        words[at : at + generator.randint(0, 2)] = [generator.choice(PIECES)]
    return "".join(word + generator.choice([" "] * 6 + ["", "-"]) for word in words)


@pytest.mark.slow
def test_jumbled_sentences_give_sound_claims_in_order():
    generator = random.Random(0)
    for _ in range(1500):
        check(jumble(generator))


@pytest.mark.slow
@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12))
def test_any_characters_give_sound_claims(pieces):
    check(" ".join(pieces))


def test_the_conditions_of_any_words_are_quoted_from_them():
    generator = random.Random(1)
    for _ in range(300):
        text = jumble(generator)
        for claim in (None, *parse_declared(text)):
            for condition in find_conditions(text, claim):
                assert condition.settings and condition.text[0] in text


def calls(text):
    count = 0

    def tick(*_):
        nonlocal count
        count += 1

    sys.setprofile(tick)
    try:
        check(text)
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize("name", ["ranges", "one list", "leads", "compounds", "nested LaTeX"])
def test_the_number_of_calls_grows_no_faster_than_the_text(name):
    before, piece, after = HARD[name]
    short, long = (calls(before + piece * repeats + after) for repeats in (120, 360))
    assert long < 3.6 * short


def test_a_sentence_means_the_same_after_another():
    opening = "On a V100 it is up to 9x slower than Tern on average. "
    for sentence in SENTENCES:
        alone = [claim.model_dump(exclude={"span"}) for claim in citeark.parse(sentence)]
        after = [claim.model_dump(exclude={"span"}) for claim in citeark.parse(opening + sentence)]
        assert after[1:] == alone, sentence


def test_the_accuracy_script_counts_misses_and_false_claims():
    label = {"kind": "ratio", "form": "point", "low": 2, "high": 2, "aggregate": None}
    right = {"text": "2x faster", "claims": [label]}
    wrong = [{"text": "it is fast", "claims": [label]}, {"text": "3x and 4x faster", "claims": []}]

    def run(rows, *flags):
        path = save("labels.jsonl", "\n".join(map(json.dumps, rows)))
        command = [sys.executable, ROOT / "benchmarks/parser_accuracy.py", path, *flags]
        done = subprocess.run(
            command, capture_output=True, text=True, env=os.environ | {"PYTHONPATH": str(ROOT)}
        )
        return done.returncode, done.stdout + done.stderr

    assert run([right])[0] == 0
    status, printed = run([right, *wrong], "--errors")
    assert status == 1 and "missed: ratio point 2" in printed
    assert "1 of 2 labelled" in printed and "1 of 3 reported" in printed
    assert "fast" not in run([right, *wrong], "--totals")[1]
    status, printed = run([right, {"text": "2x"}])
    assert status == 2 and "labels.jsonl:2" in printed
