"""Tokens to quantities: `number`, `number_with_unit`, `range`, `quantity`, `quantity_list`.

`bare_comparison` finds those with no number, and `percentile` the numbers that are none.
`context_window` then finds the words that belong to each list, with the help of `noun_phrase`.
"""
