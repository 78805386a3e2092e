"""What every medium says alike.

`vocabulary` and `formatting` give the words; `counts`, `names`, `values` and `grid` describe
results; `conclusions` words each claim from its `claim_results`, with `remarks` and `next_steps`;
`phrases` puts it in short, and `review` selects from a paper's claims and `discrepancies`.
"""
