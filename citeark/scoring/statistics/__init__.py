"""Pairs become intervals, and intervals a decision.

In order: replicates, intervals, effect sizes, aggregates over cells, decision.
"""
