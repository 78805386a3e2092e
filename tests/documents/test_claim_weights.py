"""The script that fits the weights of a number's cues."""

from pathlib import Path

from scripts import claim_weights
from tests.support import save


def test_weights_are_fitted_from_a_labelled_listing(monkeypatch, capsys):
    text = "# Zip\n## Speed\nWe clocked a latency of {0}.5 ms.\n\nWe guess a latency of {0}.7 ms."
    files = [str(save(f"{number}.md", text.format(number))) for number in range(1, 21)]
    monkeypatch.setattr(claim_weights, "WEIGHTS", Path("weights.tsv"))
    monkeypatch.setattr("sys.argv", ["claim_weights", "--list", *files])
    claim_weights.main()
    lines = capsys.readouterr().out.splitlines()
    save("labels.tsv", "\n".join(f"{int('clocked' in line)}{line[1:]}" for line in lines))
    monkeypatch.setattr("sys.argv", ["claim_weights", "labels.tsv"])
    claim_weights.main()
    rows = (line.split("\t") for line in Path("weights.tsv").read_text().splitlines())
    weights = {cue: float(weight) for weight, cue in rows}
    assert weights["clause: clock"] > 0 > weights["clause: guess"]
    assert "READMEs: 0 of 20 drafted" in capsys.readouterr().out
