"""What running text claims. `mentions` finds each wording, `ownership` tells by its `cues` and
`signs` whose result it is, and `repeats` joins those of one claim. `own_name` and `arms` read what
is compared, and `setup` what it ran on.
"""
