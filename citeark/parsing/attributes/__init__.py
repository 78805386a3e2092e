"""What the words around a list of quantities say of it.

`direction` and `kind` come first, then `metric`, `statistic`, `baseline` and `device`.
"""
