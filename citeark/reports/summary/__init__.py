"""What every medium says alike.

`vocabulary` and `formatting` give the words; `counts`, `names`, `values` and `grid` describe
results; `next_steps` and `conclusions` word each claim; `review` selects from a paper's claims.
"""
