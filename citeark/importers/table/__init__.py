"""Reads any CSV, TSV or Markdown table, in this order.

`sniff` finds the header and `rows` the rows. `column_roles` assigns roles to `columns`, with
`status_columns` and `output_columns`; `value_columns` groups the measured ones. `reader`
then reads each row's `values`, and `repeats` joins the rows into cases and runs.
"""
