"""Scores findings against evidence, with no input or output. score.py is the way in.

Data passes through the stages in this order, and each imports only earlier ones: samples,
hypothesis, pairing, statistics, wording, verdict, conclusion. docs/method.md has the rules.
"""
