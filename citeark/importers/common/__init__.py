"""The records that every importer returns, and the parsers of names, numbers and dates."""
