"""Reads the values of vector plots, and refuses whatever is not certain.

`interpreter` turns a PDF page into a `drawing` of shapes and `labels`, also `outlined` ones, and
`regions` gives each caption its part. Its `layout` has `panels`, each with a frame and `axes`, then
`legends` and `titles`. `plot_area` measures `bars` and the `points` of `curves`, `names` finds them
in a legend, and `reader` makes values of them. `figures` is the way in.
"""
