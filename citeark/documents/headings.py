"""What the words of a heading tell."""

import re

_NUMBER = r"(?:\d{1,2}(?:\.\d{1,2}){0,3}\.?|[IVX]{1,5}\.|[A-H](?:\.\d{1,2}){1,3}\.?)"
_BIBLIOGRAPHY = (
    r"(?-i:REFERENCE)|references(?: (?:and|&) (?:notes|further reading)| cited)?"
    r"|bibliography|(?:works|literature) cited"
)
_SUMMARY = r"abstract|introduction|summary|conclusions?|concluding remarks"
_USUAL = (
    r"background|related work|methods?|experiments|evaluation|results|discussion|benchmarks?"
    r"|performance|acknowledge?ments?|supplementary materials?"
    r"|appendi(?:x|ces)(?: \w[.:]?(?: .*)?)?"
)
_RUN_IN = re.compile(
    r"(Abstract|ABSTRACT|(?:Introduction|Conclusions?)(?=:)|References(?=[.:] ?\[1\]))"
    r" ?[.:—–-]+ ?(?=\S)"
)


def names_bibliography(heading: str) -> bool:
    return _is(_BIBLIOGRAPHY, heading)


def names_summary(heading: str) -> bool:
    """A section that repeats what others say."""
    names = f"{_SUMMARY}|contributions|overview|highlights|features"
    return bool(re.search(rf"\b(?:{names})\b", heading, re.I))


def names_other_work(heading: str) -> bool:
    return bool(re.search(r"\b(?:related|prior|previous) work", heading, re.I))


def is_usual_heading(line: str) -> bool:
    return not line[:1].islower() and _is(f"{_BIBLIOGRAPHY}|{_SUMMARY}|{_USUAL}", line)


def is_numbered_heading(line: str) -> bool:
    """ "3.1 Results", but not "3.1 GB of memory are saved, and"."""
    words = r"(?:[A-Z][a-z]|[A-Z]{4}|[A-Z]\w* [A-Z])[^,;%×]{0,60}[^\W\d]"
    is_run_in = re.search(r"[a-z]{3}\.:? ", line)
    return (
        len(line.split()) <= 8 and not is_run_in and bool(re.fullmatch(f"{_NUMBER} {words}", line))
    )


def run_in_heading(line: str) -> re.Match[str] | None:
    """As in "Abstract—We show" and "References: [1] Lee". The first group is the heading."""
    return _RUN_IN.match(line)


def _is(names: str, heading: str) -> bool:
    # Small capitals often come out of a PDF as "R EFERENCES".
    joined = re.sub(r"\b([A-Z]) (?=[A-Z])", r"\1", heading.strip())
    return len(heading) < 80 and any(
        re.fullmatch(rf"(?:{_NUMBER} ?)?(?:{names}):?", one, re.I) for one in (heading, joined)
    )
