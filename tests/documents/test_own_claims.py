"""A draft holds a paper's own results, once each and the main ones first, with their names."""

from pathlib import Path

import pytest

import citeark
from citeark.api.extract import extract
from citeark.documents.check_quotes import check_quotes
from citeark.documents.claims.own_name import own_name
from citeark.documents.extract_claims import find_claims
from citeark.documents.load import read_paper
from tests.documents.pdfs import column, heading, write_pdf
from tests.support import cli, evidence, noisy, save

PARTS = {
    "Abstract": "We present Zip, a sort.",
    "1 Introduction": "Sorting matters.\n\nIn this paper we sort with Zip.",
    "2 Related Work": "",
    "2.1 Sorts": "",
    "3 Design": "",
    "4 Evaluation": "",
    "4.1 Setup": "",
    "4.2 Speed": "",
    "5 Conclusion": "",
    "A More Results": "",
    "B Prompts": "",
}


def paper(**added):
    """Each keyword is the last word of a heading, and its text starts or ends that section."""
    sections = (
        f"## {name}\n\n{added.get(name.split()[-1] + '_start', '')}\n\n{text}\n\n"
        f"{added.get(name.split()[-1], '')}"
        for name, text in PARTS.items()
    )
    return save("paper.md", "# Zip: A Quick Sort\n\n" + "\n\n".join(sections))


def stated(**added):
    path = Path(paper(**added))
    return find_claims(read_paper(path, "paper.md"))


@pytest.mark.parametrize(
    ("section", "sentence", "folded"),
    [
        ("Abstract", "It is 3x faster.", None),
        ("Abstract", "This way we shrink the index up to 3 times without loss.", None),
        ("Speed", "Zip slows as its rate (e.g., 95 Mbps) nears that of the link.", "background"),
        ("Abstract", "Radix sorts have been shown to be 3x faster.", "other_work"),
        ("Abstract_start", "Disks typically have 100x longer latency than DRAM.", "background"),
        ("Introduction_start", "Python typically runs 50x slower than C.", "background"),
        ("Introduction", "It is 3x faster.", None),
        ("Introduction", "Timsort [4] is 3x faster than heapsort.", "other_work"),
        ("Sorts", "Timsort is 3x faster than heapsort.", "other_work"),
        ("Sorts", "In contrast, Zip is 3x faster than heapsort.", None),
        ("Design", "Small runs require less than 64 KiB.", "background"),
        ("Design", "A full copy would be 3x slower.", "background"),
        ("Design", "In our tests this makes merging 30% faster.", None),
        ("Setup", "The learning rate falls after training about 60% of tokens.", "background"),
        ("Speed", "Merging takes 5 ms.", None),
        ("Speed", "Zip is 3x faster than Timsort [4].", None),
        ("Speed", "Peters et al. report that Timsort is 3x faster.", "other_work"),
        ("Speed", "The benchmark runs for a total of 7.5 seconds.", "background"),
        (
            "Speed",
            "When bandwidth falls below 100 Gbps, sorting stalls.",
            "background",
        ),
        ("Speed", "We compare its behaviour at a latency of 40 ms.", "background"),
        ("Speed", "One pass needs 8 bytes × 10^6 keys = 8 MB of memory.", "background"),
        ("Speed", "The second index has 4 times the size of the first.", "background"),
        ("Speed", "The latency of the L2 cache is 14 cycles.", "background"),
        ("Speed", "With long keys, the share of hits rises to 67.5%.", None),
        ("Speed", "Zip compresses the index to only 64 MB.", None),
        ("Results", "With a warm cache Zip is 4x faster.", "appendix"),
    ],
)
def test_whose_result_a_sentence_is(section, sentence, folded):
    assert [claim.folded for claim in stated(**{section: sentence})] == [folded]


@pytest.mark.parametrize(
    ("added", "kept"),
    [
        ({"Prompts": "Max can mow the lawn in 40 minutes."}, []),
        ({"Speed": "Q: It takes Max 40 minutes. How long do two lawns take?"}, []),
        ({"Speed": "Zip requires 530 MB (σ = 22.4 MB)."}, [530]),
        ({"Speed": "Zip beats Wren/Lark by 2.5x/3.5x."}, [2.5, 3.5]),
        ({"Abstract": "It can serve about 7,300 web clients."}, [7300]),
        ({"Abstract": "It supports over 100 languages."}, []),
        ({"Speed": "It takes 9 ms, with a standard deviation of 2 ms."}, [9]),
        ({"Speed": "### 4.3 Allocations\n\nIt takes 5 ms."}, [5]),
    ],
)
def test_prompts_deviations_and_headings_are_no_claims(added, kept):
    assert [claim.mentions[0].predicate.low for claim in stated(**added)] == kept


def test_neither_the_contents_nor_a_section_on_prompts_hides_a_result():
    contents = "## Abstract\n## 5 Conclusion 21\n## A More 27\n"
    text = f"{contents}## 1 Introduction\n## 2 Prompt Caching\nWe find it 3x faster."
    assert len(extract(save("p.md", text)).finding.claims) == 1


@pytest.mark.parametrize(
    ("heading", "sentence", "folded"),
    [
        ("Features", "It parses logs at 3.2 GB/s.", None),
        ("Options", "Checks make writing about 20% slower.", None),
        ("Format", "A frame can be up to 4 MB in size.", "background"),
        ("Usage", "Runs shorter than 10-20 seconds may mislead.", "background"),
        ("Benchmarks", "A full sort takes 12 seconds.", None),
        ("Internals", "A shuffle takes 3 cycles on port 5.", "background"),
        ("Related projects", "Wren: a 10x faster queue.", "other_work"),
        ("📚 Further reading", "Sorting Strings 9x Faster With Vectors", "other_work"),
    ],
)
def test_a_readme_has_limits_and_links_beside_its_results(heading, sentence, folded):
    text = f"# Zip\n## Introduction\nIt sorts.\n## {heading}\n{sentence}"
    found = find_claims(read_paper(Path(save("README.md", text)), "README.md"))
    assert [claim.folded for claim in found] == [folded]


def test_a_value_that_is_a_condition_elsewhere_is_no_result():
    alone = "Zip reaches a recall of 90%."
    assert [claim.folded for claim in stated(Speed=alone)] == [None]
    found = stated(Setup="All sorts are compared at 90% recall.", Speed=alone)
    assert [claim.folded for claim in found] == ["background"]


PADDING = "Keys are split into runs, and runs are merged. " * 100


def test_a_long_paper_drafts_only_what_is_likely_its_result():
    speed = "All sorts run under a 20 tokens/s decoding SLA."
    results = "Figure 2 shows that Zip is 3.4x faster than PDQ."
    path = paper(Design=PADDING, Speed=speed, Evaluation=results)
    drafted, _, folded = cli("extract", path).stdout.partition("# Perhaps results:")
    assert drafted.count("says:") == 1
    assert "20 tokens/s" in folded
    assert len(citeark.check(path).conclusions) == 2


def test_a_number_is_judged_with_its_neighbours():
    def folded(beside):
        found = stated(Design=PADDING, Speed=f"{beside} Merging takes 40 ms.")
        return next(one.folded for one in found if one.mentions[0].predicate.low == 40)

    results = "Zip is 3.4x faster than PDQ, 2.7x faster than Tim and 1.9x faster than Heap."
    settings = "If a page holds 4 KB, a copy would need 8 MB of memory and should take 1 ms."
    assert folded(results) is None
    assert folded(settings)


def test_a_number_split_at_its_thousands_is_left_out():
    found = stated(Speed="Zip takes 34, 410s in all. Timsort takes 12, 14, 150 ms.")
    assert 410 not in [claim.mentions[0].predicate.low for claim in found]
    assert 150 in [claim.mentions[0].predicate.low for claim in found]


@pytest.mark.parametrize("words", ["achieves 28.4 BLEU", "sets a record FID score of 28.4"])
def test_a_named_score_in_the_abstract_is_a_headline(words):
    [claim] = extract(paper(Abstract=f"Zip {words}.")).finding.claims
    assert (claim.parsed.low, claim.headline) == (28.4, True)


def test_the_sections_of_a_survey_are_not_taken_for_results():
    text = "## Abstract\nWe review sorts.\n## 1 Introduction\n## 2 Runs\nSorting adds 45 ms."
    found = find_claims(read_paper(Path(save("p.md", text)), "p.md"))
    assert [claim.folded for claim in found] == ["background"]


def test_an_abstract_needs_no_heading():
    lines = ["We sort the records of a large table in the order of their keys."] * 7
    body = heading("1 Introduction") + column(["Our sort takes 5 ms."])
    path = write_pdf(column([*lines, "Our sort is 3x faster."]), body + column(["1"], top=99))
    found = find_claims(read_paper(Path(path), "p.pdf"))
    assert [one.mentions[0].section.part for one in found] == ["abstract", "introduction"]


def test_ticks_are_no_claims():
    ticks = column(["16KiB"], top=400) + column(["32MiB"], top=500)
    write_pdf(heading("1 Introduction") + column(["Our sort is 3x faster."]) + ticks, name="p.pdf")
    assert [claim.says for claim in extract("p.pdf", unfolded=True).finding.claims] == ["3x faster"]


def test_what_is_folded_is_listed_and_drafted_on_request():
    paper(Speed="Zip takes 5 ms.", Sorts="Timsort is 9x faster.", Results="Zip is 4x faster.")
    printed = cli("extract", "paper.md").stdout
    assert printed.count("says:") == 1
    assert "# In an appendix:\n#   paper.md:" in printed
    assert "9x faster" in printed.partition("# Results of others:")[2]
    assert cli("extract", "paper.md", "--all").stdout.count("says:") == 3


def test_latex_has_subsections_and_an_appendix():
    text = r"""\begin{document}\section{Introduction} We sort. It is 2x faster.
        \section{Related Work}\subsection{Benchmarks} Timsort is 3x faster.
        \section{Results} It is 4x faster. \appendix\section{More} It is 5x faster.\end{document}"""
    found = find_claims(read_paper(Path(save("p.tex", text)), "p.tex"))
    assert [claim.folded for claim in found] == [None, None, "appendix", "other_work"]


def test_headlines_come_first():
    found = stated(Speed="Zip takes 5 ms.", Conclusion="Zip is 3x faster.")
    assert [(one.mentions[0].says, one.is_headline) for one in found] == [
        ("3x faster", True),
        ("5 ms", False),
    ]


@pytest.mark.parametrize(
    ("abstract", "last"),
    [
        ("In decoding, Zip achieves up to 3.6 run length and 2.6x decoding speedup.", 2.6),
        ("Zip sorts 12,000 keys per second—about 70% of the throughput of a plain copy.", 70),
    ],
)
def test_a_neighbour_does_not_keep_a_headline_out_of_the_draft(abstract, last):
    assert extract(paper(Abstract=abstract)).finding.claims[-1].parsed.low == last


@pytest.mark.parametrize(("subject", "expected"), [("Zip", True), ("a full sort", False)])
def test_an_example_of_the_problem_is_no_headline(subject, expected):
    [claim] = stated(Introduction=f"For instance, {subject} is 3.7x faster on sorted keys.")
    assert (claim.folded, claim.is_headline) == (None, expected)


def test_every_summary_gives_headlines():
    found = stated(
        Abstract="Zip is 3x faster.",
        Introduction="Zip scores 55.4 on SortBench.",
        Speed="Zip takes 7.5 ms.",
        Conclusion="Zip needs 39% less memory.",
    )
    assert [one.mentions[0].predicate.low for one in found if one.is_headline] == [3, 55.4, 39]


@pytest.mark.parametrize("heading", ["Benchmarks", "Quick Start"])
def test_a_readme_with_no_summary_has_its_comparisons_for_headlines(heading):
    text = f"# Zip\n## Usage\nCall it.\n## {heading}\nZip is 3.2x faster than PDQ."
    [claim] = find_claims(read_paper(Path(save("README.md", text)), "README.md"))
    assert claim.is_headline


@pytest.mark.parametrize(
    ("summary", "later", "count"),
    [
        ("up to 9x", "9x", 1),
        ("about 3x", "2.96x", 1),
        ("about 3x", "2.6x", 2),
        ("over 9x", "up to 9x", 2),
    ],
)
def test_a_repeat_that_bears_the_abstract_out_is_joined(summary, later, count):
    words = "Zip sorts long string keys {} faster than PDQ."
    draft = extract(paper(Abstract=words.format(summary), Speed=words.format(later))).finding
    assert len(draft.claims) == count
    assert not any(anchor.fault for anchor in check_quotes(draft))


@pytest.mark.parametrize(
    ("opening", "name"),
    [
        ("We propose a new sorting scheme, the Zipper, for keys.", "Zipper"),
        ("We build both into our system ZipDB, a store.", "ZipDB"),
        ("Sorting is slow. In our study ZipDB wins.", "ZipDB"),
        ("ZipDB is slow. We study why.", None),
    ],
)
def test_the_name_of_the_authors_work(opening, name):
    body = "The Zipper is small. " * 2 + "ZipDB sorts keys. " * 8
    text = f"## Abstract\n{opening}\n## 1 Introduction\n{body}"
    assert own_name(read_paper(Path(save("p.md", text)), "p.md")) == name


@pytest.mark.parametrize(
    ("title", "opening", "name"),
    [
        (":bird: wren", "Use wren.", "wren"),
        ("QuickZip framework for sorting long keys", "", "QuickZip"),
        ("Very Lazy Run Merging", "The very lazy run merging model (LRM) sorts.", "LRM"),
        ("Lazy Run Merging for Long Keys", "Lazy run merging (LRM) is an old field.", None),
    ],
)
def test_a_title_may_give_the_name(title, opening, name):
    text = f"# {title}\n{opening} " + "Keys go to wren, QuickZip and LRM. " * 3
    assert own_name(read_paper(Path(save("p.md", text)), "p.md")) == name


@pytest.mark.parametrize(
    ("first", "later", "count"),
    [
        ("Zip needs 39% less memory.", "Zip cuts the mean heap size by 39%.", 1),
        ("Zip takes 6.2 s.", "Sorting takes 6.2 seconds.", 1),
        ("Zip needs 39% less memory.", "Zip is 39% faster.", 2),
        ("Zip is 3.7x faster than Timsort.", "Zip is 3.7x faster than Pdqsort.", 2),
        ("Zip is 3.7x faster on average.", "Zip is 3.7x faster.", 2),
        ("Zip is 4.1x faster than PDQ on mail.", "Zip is 4.1x faster than PDQ on logs.", 2),
        ("Merging is 2x faster.", "Splitting is 2x faster.", 2),
    ],
)
def test_a_rare_number_is_one_claim_wherever_it_is_repeated(first, later, count):
    draft = extract(paper(Evaluation=first, Speed=later)).finding
    assert len(draft.claims) == count
    assert not any(anchor.fault for anchor in check_quotes(draft))


@pytest.mark.parametrize(
    ("sentence", "subject", "baseline"),
    [
        ("Zip is 3x faster than Timsort.", "Zip", "Timsort"),
        ("Zip sorts in place. Zip is small. It is 3x faster than qsort.", "Zip", "qsort"),
        ("Our method is 3x faster than the PDQ implementation.", "Zip", "PDQ"),
        ("Zip-16 is 3x faster than Timsort and PDQ.", "Zip-16", "Timsort and PDQ"),
        ("Unlike Zip, PDQ is 3x slower than Timsort.", "PDQ", "Timsort"),
        ("Zip is 3x faster than existing sorts.", "Zip", None),
        ("Zip is 3x faster than the next best sort.", "Zip", None),
        ("Merging is 3x faster than before.", None, None),
        ("As Table 1 shows, the speedup ranges from 2x to 3x.", None, None),
        ("Zip is 18% and 21% faster than PDQ, Tim (stable), and Heap.", "Zip", None),
        ("Zip is 3x faster than the second-best sort PDQ.", "Zip", "PDQ"),
        ("Zip sorts 9x faster than PDQ, and merges 5x faster.", "Zip", "PDQ"),
        ("Here, the rate of Zip seems 3x higher than a flat scan.", "Zip", "flat scan"),
    ],
)
def test_arms_are_named_only_where_the_text_is_clear(sentence, subject, baseline):
    assert {(one.subject, one.baseline) for one in stated(Speed=sentence)} == {(subject, baseline)}


def test_a_score_in_the_abstract_is_a_headline_with_its_repeats():
    abstract = "Zip reaches 86.7 on SortBench, with only about 40% of the comparisons."
    found = stated(Abstract=abstract, Speed="Zip reaches 86.7% on SortBench and 12.5 on Tiny.")
    assert [(one.mentions[0].predicate.low, len(one.mentions)) for one in found] == [
        (86.7, 2),
        (40, 1),
    ]
    assert len(extract("paper.md").finding.claims) == 2
    assert not stated(Abstract="It was tested with Python 3.12 on Linux.")


@pytest.mark.parametrize(
    ("later", "count"),
    [
        ("For long keys, Zip reduces the memory use by up to 75%.", 2),
        ("The index reduces the time for long keys by up to 75%.", 1),
        ("Up to 75% less is written to disk.", 1),
    ],
)
def test_the_body_repeats_a_round_headline_in_like_words(later, count):
    found = stated(Abstract="Zip reduces memory for long keys by up to 75%.", Design=later)
    assert len(found[0].mentions) == count


@pytest.mark.parametrize(
    ("sentence", "subject", "baseline"),
    [
        ("We give a method that sorts 3x faster than the standard Wren library.", "Zip", "Wren"),
        ("The new sort is 3x faster than the next best sort (Wren).", "Zip", "Wren"),
        ("Existing sorts are simple, but run up to 8x slower than Wren.", None, "Wren"),
    ],
)
def test_an_abstract_speaks_of_the_authors_work(sentence, subject, baseline):
    assert [(one.subject, one.baseline) for one in stated(Abstract=sentence)] == [
        (subject, baseline)
    ]


def test_the_setup_gives_the_device_and_the_versions():
    setup = "We ran all tests on an NVIDIA A100 GPU with CUDA 12.2, against Timsort v2.1."
    speed = "Zip is at least 2x faster than Timsort. Zip needs 40% less memory than Timsort."
    draft = extract(
        paper(Setup=setup, Speed=speed, Sorts="PDQ 1.0 was tested on a V100."), "f.yaml"
    )
    assert draft.finding.source.software == {"CUDA": "12.2", "Timsort": "2.1"}
    assert list(map(draft.finding.device_of, draft.finding.claims)) == ["NVIDIA A100", None]
    save("f.yaml", draft.text.replace("grid: TODO", "grid: {}"))
    measured = evidence(noisy("Zip", 1.0) + noisy("Timsort", 3.0))
    assert citeark.verify("f.yaml", measured).claims[0].here == "supported"


def test_two_devices_leave_a_todo():
    text = extract(paper(Setup="We ran on an A100 and an H100.", Speed="Zip takes 5 ms.")).text
    assert "device: TODO  # or `any`; the paper names A100, H100" in text


def test_earlier_numbers_that_are_larger_are_no_size():
    assert citeark.parse("These numbers are roughly 50% larger on 16-bit data.")[0].metric is None
    assert citeark.parse("The files are roughly 50% larger.")[0].metric == "memory"
