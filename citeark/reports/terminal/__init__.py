"""Text in 100 columns: `overview`, `details` and `tables` for `verify`, the rest for the others."""
