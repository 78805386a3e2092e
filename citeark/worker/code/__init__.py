"""Finds the code that a workload runs, by reading it, so that every shard finds the same.

`survey` is the entry. `python` follows imports, `programs` command lines and shell scripts, and
`scripts` other languages. Where they cannot tell, they find too much: a file that is missed lets
old evidence stand for new code.
"""
