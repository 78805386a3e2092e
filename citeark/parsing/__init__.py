"""Text to predicates. Pure: no I/O. docs/claim-syntax.md says what is read."""
