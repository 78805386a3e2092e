"""Finds the code that a workload runs, by reading it, so that every shard finds the same.

`survey` follows `programs`, their `scripts` and `python` imports to `files`. Where it cannot tell,
it finds too much: a file that is missed lets old evidence stand for new code.
"""
