"""The text of papers and READMEs: reading it, drafting from it, and finding claims in it."""
