"""Citation records. `load` reads a file through `bibtex` or `csl_json`, and `crossref` looks up a
DOI; each gives the works of `records`. `link` matches them to the catalogue, and `fill_source`
writes one into a finding.
"""
