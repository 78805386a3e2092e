"""A claim's arms become comparable pairs.

In order: choose its datasets, match cells, select the metric, convert units, build the pairs.
"""
