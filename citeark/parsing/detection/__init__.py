"""Whether a number in running text is a result.

`experiment_settings` drops numbers before clauses are read. For the rest, `classifier` asks the
`rules` in `result_cues` (for), and in `non_result_cues` and `hardware_specs` (against).
"""
