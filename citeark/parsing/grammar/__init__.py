"""Tokens to quantities: `number`, `number_with_unit`, `range`, `quantity`, `quantity_list`.

`context_window` then finds the words that belong to each list, with the help of `noun_phrase`.
"""
