"""Holds a claim's words against its evidence. A word that is not met blocks the verdict.

`check` asks `conditions` (which configurations), `arm_names` (which code) and `ownership` (whose).
"""
