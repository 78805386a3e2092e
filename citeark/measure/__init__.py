"""Runs a finding's workload, and writes evidence. The timing itself is in `citeark.worker`.

A `run` goes from the `workload_spec` to a `plan` and a `schedule`, whose tasks a `worker_pool` or
the `ray_executor` times. Results pass `to_evidence`, with `metadata`, and into a `checkpoint`.
"""
