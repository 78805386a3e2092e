"""Papers and READMEs. `load` picks one of the `readers`, which gives a `document` of passages.
`extract_claims` finds the claims in it, and `draft` writes them as a finding. `check_quotes` tells
whether a finding's claims are still in their files. Both use `quotes` to cut and compare wordings.
"""
