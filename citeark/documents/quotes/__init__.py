"""Quotes of a claim: `excerpt` cuts one, `search` finds it again, `equivalence` compares two."""
