"""The words of the claim language, as data. To teach the parser a word, add it to a table here."""
