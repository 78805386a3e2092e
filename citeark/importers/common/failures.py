"""The words that report a failed run: in a cell, in a note, or in a line of a log."""

import re

from citeark.model.evidence.measurement import Status

_FAILURES: dict[Status, re.Pattern[str]] = {
    "out_of_memory": re.compile(r".*\b(oom|out ?of ?memory(error)?)\b.*"),
    "timed_out": re.compile(r"(timed? ?out|time limit|tle|dnf)\b.*"),
    "incorrect": re.compile(r"(incorrect|wrong|mismatch)\b.*"),
    "unavailable": re.compile(r"(unavailable|unsupported|not (supported|available))\b.*"),
    "crashed": re.compile(r"#?(fail(ed|ure)?|err(or)?|crash(ed)?|segfault|killed)\b.*"),
    "not_run": re.compile(
        r"|[-–—?x]+|[-+]?(nan|inf|infinity|∞)|#?n[/.]?a\.?|none|null|skip(ped)?|not run|#.*[!?]"
    ),
}
_SENTENCES: dict[Status, re.Pattern[str]] = {
    "out_of_memory": re.compile(r"(?i)\b(oom|out ?of ?memory|memoryerror|bad_alloc)"),
    "timed_out": re.compile(r"(?i)\b(timed out|timeout(?! *[=:]? *(of |is )?[0-9])|dnf|hung)\b"),
    "incorrect": re.compile(
        r"(?i)\b(incorrect|wrong|mismatch(e[sd])?|invalid|corrupt(ed|ion)?|diverged"
        r"|(not|n't) (match|converge|correct|valid)\w*|(outputs?|results?) differs?)\b"
    ),
    "crashed": re.compile(
        r"(?i:\b(fail(s|ed|ing|ures?)?|crash(e[sd])?|fatal|panic(ked)?|abort(ed)?|killed|segfault"
        r"|segmentation fault|core dumped|bus error|illegal instruction|traceback|exception"
        r"|interrupted|terminated|cancell?ed|incomplete|broken|connection (refused|reset)"
        r"|(did not|didn't) (finish|complete)|(exit(ed)?( with)?( code| status)?|signal):? -?[1-9]"
        r"[0-9]*|http [45][0-9][0-9]|[1-9][0-9]* errors?|errored|with errors)\b"
        r"|\berrors?( ?[]:=!]|\W*$| (occurred|while|during|at|on|running)\b)|^errors? in\b)"
        r"|\b(ERROR|SIG[A-Z]{3,4}|[A-Z]\w{1,40}(Error|Exception))\b|[✗✘❌]"
    ),
}
_HARMLESS = re.compile(
    r"(?i)\b(no|0|zero|without|never|not) (\w+ )?(err|fail|crash|timeout|timed|mismatch|oom)\w*"
    r"( (or|and) \w+)?|\b(errors?|fail\w*|timeouts?|mismatch\w*)( \w+)? ?[:=] ?"
    r"(0(\.0+)?(?![.0-9])|none|false)|^\W*warn(ing)?\W+failed to\b"
)
"""As in "0 failed" and "errors: 0"."""
_TROUBLE = r"(?:errors?|crash(?:es)?|fail(?:s|ures?)?|timeouts?|ooms?|panics?|aborts?|segfaults?"
_TROUBLE += r"|exceptions?|mismatch(?:es)?|out of memory)"
_MENTIONS = re.compile(
    "|".join(
        [
            # Of an earlier version.
            r"\b(previously|formerly|no longer|used to) (\w+ )?\w+( out\b)?",
            r"(?<!not )\b(fix(e[sd]|ing)?|closes|resolve[sd]|avoids|prevents) "
            rf"((the|an?|old|rare|issue|bug|\S*#[0-9]+:?) ){{0,3}}\(?{_TROUBLE}\b",
            rf"\b{_TROUBLE} (\w+ )?(is |was |now )?(?<!not )(fixed|resolved)\b",
            # Of other inputs, or of other programs.
            r"\b\w+ (out (of memory )?|of memory )?(at|on|for|with) (\w+ )?"
            r"(larger|bigger|higher|longer|smaller) "
            r"(batch )?(sizes?|inputs?|n|batch|lengths?|files?|models?)",
            rf"\b{_TROUBLE} (if|unless|beyond|above)\b",
            r"\b\w+s (that|which) (\w+ed( out)?|fail|crash|time out)( or \w+( out)?)?\b(?!.*:)",
            # Of what the program does by design.
            r"\b(raises|throws|returns|reports|skips|ignores|rejects|handles|detects|catches"
            rf"|retries|tolerates) (an? |on )?({_TROUBLE}|\w+Error|invalid|corrupt\w*)"
            r"(?= (on|for|if|when|rows|lines|records|inputs?)\b(?! (all|every|each|most|[0-9])))",
            # As part of a name or a setting.
            rf"\b{_TROUBLE}[ -](fix|mode|path|handl|recover|safe|fast|free|check|polic|heavy)\w*",
            r"\b(margin of|standard|rounding|relative|absolute) errors?\b",
            r"\b(panic|on[_-]\w+) ?= ?\W?(abort|unwind|fail)\b",
        ]
    ),
    re.IGNORECASE,
)
"""These hold a word for a failure, and do not report that this run failed."""
_KIND_OF_INPUT = re.compile(
    r"(?i)\b(invalid|corrupt(ed)?|broken|incomplete) (\S+ )?"
    r"(inputs?|rows|lines|records|files|utf-?8|json|xml|keys)\b"
)
_UNFINISHED = re.compile(
    r"(?i)\b(partial(ly)?|truncated)(\W*$| ?[(:;,]"
    r"| (run|ran|results?|outputs?|data|complete\w*|done)\b)"
    r"|\b(empty|no|missing|garbage|nan) (results?|outputs?|responses?)\b(?! \w+(ing|ion|er)\b)"
    r"|\b(results?|outputs?|responses?) (is |was |were |are )?(empty|missing|truncated|nan)\b"
    r"|\b(returned|produced|wrote|processed) (nothing|early|empty|null|none|nan|no|0|zero)\b"
    r"|\b(stopped|ended|exited|quit) (early|halfway|prematurely)\b|\b(cut short|gave up)\b"
    r"|\b(did not run|not all \w+ (finished|completed)|(0|zero) (rows|results) returned)\b"
    r"|\b(unfinished|died|(not|never) (finished|completed?))\b|\bonly [0-9]+ ?(of|/) ?[0-9]"
)
_LEGEND = re.compile(
    r"(?i)(\b(oom|dnf|tle|timeout|fail(ed)?|crash)|[✗✘❌—–-])[\W_]{0,3} "
    r"(= (?![0-9]|true|yes)|means|marks|denotes|indicates|stands for)[^.;]*"
    r"|\bmarked (as |with )?\W*(oom|dnf|tle)\b[^.;]*"
)
_SENTENCE = re.compile(r"[-*>_ ]*[A-Z][a-z]*( \S+){4,}[.:][*_]*")
_GENERAL = re.compile(r"(?<=[a-z] )(fails|crashes|failures|timeout)\b(?!:)")
"""In a sentence of prose, these say what happens in general."""


def failure(text: str) -> Status | None:
    words = text[:200].lower().replace("_", " ")
    return next((status for status, said in _FAILURES.items() if said.fullmatch(words)), None)


def failure_in(sentence: str) -> Status | None:
    """Of a note, or of a line of a log."""
    words = _HARMLESS.sub(" ", sentence[:500]).strip()
    return next((status for status, said in _SENTENCES.items() if said.search(words)), None)


def failure_in_note(note: str) -> Status | None:
    """What a person or a script wrote about one row."""
    words = _KIND_OF_INPUT.sub(" ", _MENTIONS.sub(" ", note[:500]))
    return failure_in(words) or ("incorrect" if _UNFINISHED.search(words) else None)


def failure_in_line(line: str) -> Status | None:
    """Of the text around a table, which may be prose or what a failing program printed."""
    words = _MENTIONS.sub(" ", _LEGEND.sub(" ", line[:500]))
    return failure_in(_GENERAL.sub(" ", words) if _SENTENCE.fullmatch(line[:500]) else words)
