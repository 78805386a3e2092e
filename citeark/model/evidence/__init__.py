"""The evidence format: rows of measurements, which runs may be pooled, and their merge."""
