"""How large an input may be. Each limit is far above real use, and is checked before the work."""

MIB = 1 << 20

FINDING_BYTES = 8 * MIB
EVIDENCE_BYTES = 512 * MIB
"""Also of another tool's results."""
PRINTED_RESULT_BYTES = 16 * MIB
"""Of a compared command's stdout. More is taken for the program's own output."""
DECOMPRESSED_BYTES = 256 * MIB
PDF_BYTES = 256 * MIB
TEXT_BYTES = 2 * MIB
"""Of a paper or a README."""
YAML_DEPTH = 64
JSON_DEPTH = 200
"""The parser's own."""
YAML_VALUES = 500_000
"""With each alias counted as all that it stands for."""
YAML_CHARACTERS = 4 * FINDING_BYTES
"""Likewise."""
TABLE_CELLS = 5_000_000
TABLE_COLUMNS = 2000
WORKBOOK_BYTES = 32 * MIB
"""Of an xlsx file, unpacked."""
RESULT_CASES = 200_000
"""That a tool's lists of parameters multiply out to."""
PRINTED_TABLE_CELLS = 10_000
"""Of one table of a paper or a README."""
PRINTED_TABLE_COLUMNS = 100
DOCUMENT_CELLS = 50_000
FLOAT_PAGES = 200
"""The pages of a PDF that have a table or a figure."""
PAGE_SHAPES = 30_000
"""The shapes and runs of text on a page that has a table."""
PAGE_RULES = 3000
PAGE_CAPTIONS = 50
PAGE_WORDS = 12_000
"""Of a page that has a table or a figure."""
MAPPED_CELLS = 5000
"""Of the `tables` of one finding together."""
LINKED_PAIRS = 5_000_000
"""For `check`: the numbers of a paper's prose, times the values of its tables and plots."""
CLAIMED_CELLS = 5_000_000
"""The configurations of the declared grids of all claims of a finding together."""
FIGURE_SEGMENTS = 60_000
"""The straight or curved steps of one figure's or page's paths; a marker counts as four.
A figure past this or the next six limits is listed as not read."""
DOCUMENT_SEGMENTS = 120_000
FIGURE_LABELS = 1500
PLOT_BARS = 500
SERIES_POINTS = 200
PLOT_SERIES = 100
PLOT_CROSSINGS = 300_000
"""How often a plot's lines pass over or under a marker."""
OUTLINED_GLYPHS = 40_000
"""The shapes of a document that are tried as text, each once for every angle."""
FIGURE_FILES = 40
"""That one figure of a LaTeX source includes."""
