"""Correctness checks: outputs are right, inputs are unchanged, and no work is left undone."""
