"""The audit: one record (`model`) that HTML, Markdown and JSON all show.

`build` fills it from `statements` and `provenance`. `render` passes it to `templates/`, which call
`tables`, `plots` and `template_helpers`.
"""
