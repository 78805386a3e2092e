"""Text to predicates. Pure: no I/O. docs/claims.md has the map of this package."""
