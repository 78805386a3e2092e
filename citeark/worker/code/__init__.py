"""Finds the code that a workload runs, by reading it, so that every shard finds the same.

`survey` is the entry. `python` follows imports, `programs` command lines and scripts. Where they
cannot tell, they find too much: a file that is missed lets old evidence stand for new code.
"""
